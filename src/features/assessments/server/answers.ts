import { sql } from "drizzle-orm";
import type * as z from "zod";
import { summarize } from "~/features/assessments/marking";
import {
  type Answer,
  answerInput,
  type RunResult,
  runInput,
  runResult,
  type StoredQuestion,
} from "~/features/assessments/schemas";
import { LANGUAGES, type Program } from "~/platform/code";
import { byId, DONE, done } from "~/platform/fields";
import { inTransaction, type Scope } from "~/platform/server/context";
import { conflict, found, invalid, notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { enforceLimit, type RateLimit } from "~/platform/server/rate-limit";
import { type AttemptRow, lockAttempt, ownAttempt, ranOut } from "./access";
import { handIn, runTests } from "./results";
import { answers, attempts } from "./tables";
import { readVersion } from "./versions";

const RUNS: RateLimit = { name: "runs", max: 30, minutes: 1 };

async function openQuestion({ db, now }: Scope, attempt: AttemptRow, questionId: string): Promise<StoredQuestion> {
  if (attempt.submittedAt) throw conflict("This assessment has already been submitted.");
  if (ranOut(attempt, now)) throw conflict("The time for this assessment is up.");
  return found((await readVersion(db, attempt.versionId)).questions.filter(({ id }) => id === questionId));
}

type Sent = Pick<z.output<typeof answerInput>, "optionId" | "language" | "code">;

function programFor({ languages }: Extract<StoredQuestion, { kind: "code" }>, { language, code }: Sent): Program {
  if (!language || !languages.includes(language)) {
    throw invalid("language", `This task takes ${languages.map((name) => LANGUAGES[name]).join(" or ")}.`);
  }
  if (code === undefined) throw invalid("code", "Please send the code as text.");
  return { language, code };
}

function answerFor(question: StoredQuestion, sent: Sent): Answer {
  if (question.kind === "code") return programFor(question, sent);
  const option = question.options.find(({ id }) => id === sent.optionId);
  if (!option) throw invalid("optionId", "Please choose one of the options.");
  return { optionId: option.id };
}

export const saveAnswer = procedure({
  access: "anyone",
  route: "PUT /attempts/{id}/answers/{questionId}",
  summary: "Save one answer: an option, or a language and code",
})
  .input(answerInput)
  .output(done)
  .handler(({ input: { id, questionId, revision, ...sent }, context }) =>
    inTransaction(context, async (scope) => {
      // Marking waits for this lock, so an acknowledged answer is always counted.
      const attempt = found(await scope.db.select().from(attempts).where(ownAttempt(scope, id)).for("share"));
      const saved = {
        answer: answerFor(await openQuestion(scope, attempt, questionId), sent),
        revision,
        savedAt: scope.now,
      };
      await scope.db
        .insert(answers)
        .values({ attemptId: id, questionId, ...saved })
        .onConflictDoUpdate({
          target: [answers.attemptId, answers.questionId],
          set: saved,
          setWhere: sql`(excluded.revision < ${answers.revision}) is not true`,
        });
      return DONE;
    }),
  );

/** A page-building task has no tests, and so is never run here. */
export async function tryProgram(
  scope: Scope,
  question: StoredQuestion,
  sent: Sent,
  withHiddenTests = false,
): Promise<RunResult> {
  if (question.kind !== "code") throw invalid("questionId", "This question has no code to run.");
  const chosen = withHiddenTests ? [...question.examples, ...question.hiddenTests] : question.examples;
  const tests = await runTests(scope, programFor(question, sent), chosen, "waiting");
  return { ...summarize(tests), tests };
}

export const runAnswer = procedure({
  access: "anyone",
  route: "POST /attempts/{id}/answers/{questionId}/run",
  summary: "Run code against a task's visible examples, without saving it",
})
  .input(runInput)
  .output(runResult)
  .handler(async ({ input, context }) => {
    const attempt = found(await context.db.select().from(attempts).where(ownAttempt(context, input.id)));
    const question = await openQuestion(context, attempt, input.questionId);
    await enforceLimit(context, RUNS, attempt.id);
    return tryProgram(context, question, input);
  });

export const submitAttempt = procedure({
  access: "anyone",
  route: "POST /attempts/{id}/submit",
  summary: "Hand in an attempt; safe to repeat. The result goes by mail",
})
  .input(byId)
  .output(done)
  .handler(({ input, context }) =>
    inTransaction(context, async (scope) => {
      const locked = await lockAttempt(scope, ownAttempt(scope, input.id));
      if (!locked) throw notFound();
      if (!locked.attempt.submittedAt) await handIn(scope, locked);
      return DONE;
    }),
  );
