import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { type QuestionInput, questionInput, rulesInput } from "~/features/assessments/admin-schemas";
import { countedQuestions } from "~/features/assessments/marking";
import type { StoredQuestion } from "~/features/assessments/schemas";
import { byQuestionId } from "~/features/assessments/schemas";
import type { Edit } from "~/platform/edits";
import { DONE, done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { mergeEdit } from "~/platform/server/edits";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { latestVersion } from "./bank";
import { assessments, assessmentVersions } from "./tables";
import { readVersion, type Version } from "./versions";

type Content = Pick<Version, "questions" | "passMark" | "timeLimitMinutes" | "countsCode">;

export type Wording =
  | Omit<Extract<QuestionInput, { kind: "choice" }>, "id" | "questionId" | keyof Edit>
  | Omit<Extract<QuestionInput, { kind: "code" }>, "id" | "questionId" | keyof Edit>;

/** Options get random ids, which say nothing about the key. */
export function storeQuestion(id: string, wording: Wording): StoredQuestion {
  const { page, prompt } = wording;
  if (wording.kind === "choice") {
    const rightOptionId = randomUUID();
    const options = wording.options.map((text, index) => ({
      id: index + 1 === wording.key ? rightOptionId : randomUUID(),
      text,
    }));
    return { id, kind: "choice", page, prompt, snippet: wording.snippet || undefined, options, rightOptionId };
  }
  const languages = [...new Set(wording.languages)];
  const starters = Object.fromEntries(languages.map((language) => [language, wording.starters[language] ?? ""]));
  const { examples, hiddenTests, expectedPage } = wording;
  return {
    id,
    kind: "code",
    page,
    prompt,
    languages,
    starters,
    ...(expectedPage ? { examples: [], hiddenTests: [], expectedPage } : { examples, hiddenTests }),
  };
}

/** All that a candidate is asked and marked on, in a fixed order and without ids or page. */
function substanceOf(question: StoredQuestion): string {
  if (question.kind === "choice") {
    return JSON.stringify([
      question.prompt,
      question.snippet,
      question.options.map(({ id, text }) => [text, id === question.rightOptionId]),
    ]);
  }
  const tests = [question.examples, question.hiddenTests].map((list) =>
    list.map(({ input, output }) => [input, output]),
  );
  return JSON.stringify([
    question.prompt,
    question.expectedPage,
    question.languages.map((name) => [name, question.starters[name]]),
    tests,
  ]);
}

/** Adds a version, unless nothing changed. Pages are renumbered, so that none is empty. */
async function revise(
  { db, now }: Scope,
  assessmentId: string,
  change: (latest: Version) => Promise<Partial<Content>> | Partial<Content>,
): Promise<typeof DONE> {
  await db.select().from(assessments).where(eq(assessments.id, assessmentId)).for("no key update");
  const latest = await latestVersion(db, assessmentId);
  const { questions: unordered, passMark, timeLimitMinutes, countsCode } = { ...latest, ...(await change(latest)) };
  const pages = [...new Set(unordered.map(({ page }) => page))].sort((a, b) => a - b);
  const questions = unordered
    .map((question) => ({ ...question, page: pages.indexOf(question.page) + 1 }))
    .sort((a, b) => a.page - b.page);
  const content = { questions, passMark, timeLimitMinutes, countsCode };
  const outOf = countedQuestions(content).length;
  if (passMark > outOf)
    throw conflict(`Nobody could pass: the pass mark would be ${passMark} of ${outOf}.`, "passMark");
  const fingerprint = (of: Content): string =>
    JSON.stringify([of.passMark, of.timeLimitMinutes, of.countsCode, of.questions.map(({ id, page }) => [id, page])]);
  if (fingerprint(content) !== fingerprint(latest)) {
    await db.insert(assessmentVersions).values({ assessmentId, number: latest.number + 1, ...content, createdAt: now });
  }
  return DONE;
}

async function wasEverAsked({ db }: Scope, assessmentId: string, questionId: string): Promise<boolean> {
  for (const { id } of await db
    .select({ id: assessmentVersions.id })
    .from(assessmentVersions)
    .where(eq(assessmentVersions.assessmentId, assessmentId))) {
    if ((await readVersion(db, id)).questions.some((question) => question.id === questionId)) return true;
  }
  return false;
}

export const setRules = procedure({
  access: ["admin"],
  route: "PUT /assessment-bank/{id}",
  summary: "Set the pass mark, the hard time limit and whether coding tasks count",
  audit: "assessment.edited",
})
  .input(rulesInput)
  .output(done)
  .handler(({ input, context }) => {
    context.about({ targetId: input.id });
    return revise(context, input.id, (latest) => {
      const {
        passMark,
        countsCode,
        timeLimitMinutes = null,
      } = mergeEdit(input, latest, { countsCode: "rule on coding tasks", timeLimitMinutes: "time limit" });
      return { passMark, countsCode, timeLimitMinutes };
    });
  });

export const saveQuestion = procedure({
  access: ["admin"],
  route: "PUT /assessment-bank/{id}/questions/{questionId}",
  summary: "Add or replace a question; one whose substance changes gets a new id",
  audit: "assessment.edited",
})
  .input(questionInput)
  .output(done)
  .handler(({ input: { id, questionId, ...wording }, context }) => {
    context.about({ targetId: id });
    return revise(context, id, async ({ questions }) => {
      const edited = storeQuestion(questionId, wording);
      const stored = questions.find((question) => question.id === questionId);
      if (stored) {
        const { page } = mergeEdit(wording, { page: stored.page });
        const replacement =
          substanceOf(stored) === substanceOf(edited) ? { ...stored, page } : { ...edited, page, id: randomUUID() };
        return { questions: questions.map((question) => (question === stored ? replacement : question)) };
      }
      if (!(await wasEverAsked(context, id, questionId))) return { questions: [...questions, edited] };
      // A repeat of an edit that went through.
      if (questions.some((question) => substanceOf(question) === substanceOf(edited))) return {};
      throw conflict(
        "Somebody has changed or deleted this question since you opened it. Copy your changes, then open it again.",
      );
    });
  });

export const deleteQuestion = procedure({
  access: ["admin"],
  route: "DELETE /assessment-bank/{id}/questions/{questionId}",
  summary: "Leave a question out of new attempts",
  audit: "assessment.edited",
})
  .input(byQuestionId)
  .output(done)
  .handler(({ input: { id, questionId }, context }) => {
    context.about({ targetId: id });
    return revise(context, id, ({ questions }) => ({
      questions: questions.filter((question) => question.id !== questionId),
    }));
  });
