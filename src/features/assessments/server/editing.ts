import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { type QuestionInput, questionInput, questionRemoval, rulesInput } from "~/features/assessments/admin-schemas";
import type { StoredQuestion } from "~/features/assessments/schemas";
import type { Edit } from "~/platform/edits";
import { done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { mergeEdit } from "~/platform/server/edits";
import { conflict } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { revise } from "./revising";
import { assessmentVersions } from "./tables";
import { readVersion } from "./versions";

export type Wording =
  | Omit<Extract<QuestionInput, { kind: "choice" }>, "id" | "questionId" | "draft" | keyof Edit>
  | Omit<Extract<QuestionInput, { kind: "code" }>, "id" | "questionId" | "draft" | keyof Edit>;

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
export function substanceOf(question: StoredQuestion): string {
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
  access: ["admissions.setup"],
  route: "PUT /assessment-bank/{id}",
  summary: "Set the pass mark, the hard time limit and whether coding tasks count",
  audit: "assessment.edited",
})
  .input(rulesInput)
  .output(done)
  .handler(({ input, context }) => {
    context.about({ targetId: input.id });
    return revise(context, input, (latest) => {
      const {
        passMark,
        countsCode,
        timeLimitMinutes = null,
      } = mergeEdit(input, latest, { countsCode: "rule on coding tasks", timeLimitMinutes: "time limit" });
      return { passMark, countsCode, timeLimitMinutes };
    });
  });

export const saveQuestion = procedure({
  access: ["admissions.setup"],
  route: "PUT /assessment-bank/{id}/questions/{questionId}",
  summary: "Add or replace a question; one whose substance changes gets a new id",
  audit: "assessment.edited",
})
  .input(questionInput)
  .output(done)
  .handler(({ input: { id, questionId, draft, ...wording }, context }) => {
    context.about({ targetId: id });
    return revise(context, { id, draft }, async ({ questions }) => {
      const edited = storeQuestion(questionId, wording);
      const stored = questions.find((question) => question.id === questionId);
      if (stored) {
        const { page } = mergeEdit(wording, { page: stored.page });
        const replacement =
          substanceOf(stored) === substanceOf(edited) ? { ...stored, page } : { ...edited, page, id: randomUUID() };
        return { questions: questions.map((question) => (question === stored ? replacement : question)) };
      }
      // A form that edits sends `was`. The question that it edits may have been in a draft alone.
      const isNew = !(await wasEverAsked(context, id, questionId)) && !(draft && wording.was);
      if (isNew) return { questions: [...questions, edited] };
      // A repeat of an edit that went through.
      if (questions.some((question) => substanceOf(question) === substanceOf(edited))) return {};
      throw conflict(
        "Somebody has changed or deleted this question since you opened it. Copy your changes, then open it again.",
      );
    });
  });

export const deleteQuestion = procedure({
  access: ["admissions.setup"],
  route: "DELETE /assessment-bank/{id}/questions/{questionId}",
  summary: "Leave a question out of new attempts",
  audit: "assessment.edited",
})
  .input(questionRemoval)
  .output(done)
  .handler(({ input: { id, questionId, draft }, context }) => {
    context.about({ targetId: id });
    return revise(context, { id, draft }, ({ questions }) => ({
      questions: questions.filter((question) => question.id !== questionId),
    }));
  });
