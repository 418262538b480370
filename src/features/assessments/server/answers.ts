import { eq, type Placeholder, type SQL, sql } from "drizzle-orm";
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
import { msg, t } from "~/platform/macros";
import { inTransaction, type Scope } from "~/platform/server/context";
import { placeholders, prepared } from "~/platform/server/database/prepared";
import { conflict, found, invalid, notFound } from "~/platform/server/errors";
import { enqueue } from "~/platform/server/jobs/job";
import { metLock } from "~/platform/server/outages";
import { procedure } from "~/platform/server/procedure";
import { enforceLimit, type RateLimit } from "~/platform/server/rate-limit";
import { listed } from "~/platform/speech";
import { type AttemptRow, findOwnAttempt, liveAttempt, lockAttempt, ownAttempt, ranOut } from "./access";
import { handIn, handInUnmarked, markCodeJob, runTests } from "./results";
import { answers, attempts } from "./tables";
import { readVersion } from "./versions";

const RUNS: RateLimit = { name: "runs", max: 30, minutes: 1 };

const SUBMITTED = msg`This assessment has already been submitted.`;

/** An answer counts by when it arrived, also if the attempt was closed while it waited its turn. */
function cameAfterHandIn({ submittedAt, deadline }: AttemptRow, arrived: Date): boolean {
  const closedByClock = deadline && submittedAt && submittedAt >= deadline;
  return submittedAt !== null && !closedByClock && arrived >= submittedAt;
}

async function openQuestion({ db, now }: Scope, attempt: AttemptRow, questionId: string): Promise<StoredQuestion> {
  if (cameAfterHandIn(attempt, now)) throw conflict(SUBMITTED);
  if (ranOut(attempt, now)) throw conflict(attempt.submittedAt ? SUBMITTED : t`The time for this assessment is up.`);
  return found((await readVersion(db, attempt.versionId)).questions.filter(({ id }) => id === questionId));
}

type Sent = Pick<z.output<typeof answerInput>, "optionId" | "language" | "code">;

function programFor({ languages }: Extract<StoredQuestion, { kind: "code" }>, { language, code }: Sent): Program {
  if (!language || !languages.includes(language)) {
    throw invalid(
      "language",
      t`This task takes ${listed(
        languages.map((name) => LANGUAGES[name]),
        "disjunction",
      )}.`,
    );
  }
  if (code === undefined) throw invalid("code", t`Please send the code as text.`);
  return { language, code };
}

function answerFor(question: StoredQuestion, sent: Sent): Answer {
  if (question.kind === "code") return programFor(question, sent);
  const option = question.options.find(({ id }) => id === sent.optionId);
  if (!option) throw invalid("optionId", t`Please choose one of the options.`);
  return { optionId: option.id };
}

const storeIn = (which: (id: Placeholder) => SQL) =>
  prepared((db) => {
    const { id, questionId, answer, revision, now } = placeholders("id", "questionId", "answer", "revision", "now");
    const open = db.$with("open").as(db.select({ id: attempts.id }).from(attempts).where(which(id)).for("share"));
    const saved = db.$with("saved", {}).as(sql`
      insert into ${answers} (attempt_id, question_id, answer, revision, saved_at)
      select id, ${questionId}, ${answer}, ${revision}, ${now} from open
      on conflict (attempt_id, question_id) do update
        set answer = excluded.answer, revision = excluded.revision, saved_at = excluded.saved_at, tests = null, test_score = null
        where (excluded.revision < ${answers}.revision) is not true`);
    return db.with(open, saved).select().from(open);
  });

/** Marking waits for this statement's lock on the attempt, so an acknowledged answer is always counted. */
const storeAnswer = storeIn(liveAttempt);

const storeOvertakenAnswer = storeIn((id) => eq(attempts.id, id));

export const saveAnswer = procedure({
  access: "anyone",
  route: "PUT /attempts/{id}/answers/{questionId}",
  summary: "Save one answer: an option, or a language and code",
  pool: "exams",
})
  .input(answerInput)
  .output(done)
  .handler(async ({ input: { id, questionId, revision = null, ...sent }, context }) => {
    const question = await openQuestion(context, await findOwnAttempt(context, id), questionId);
    const answer = JSON.stringify(answerFor(question, sent));
    const save = { id, questionId, answer, revision, now: context.now };
    if ((await storeAnswer(context.db, save)).length > 0) return DONE;
    if (cameAfterHandIn(await findOwnAttempt(context, id), context.now)) throw conflict(SUBMITTED);
    await inTransaction(context, async (scope) => {
      await storeOvertakenAnswer(scope.db, save);
      await enqueue(scope, markCodeJob, id);
    });
    return DONE;
  });

/** A page-building task has no tests, and so is never run here. */
export async function tryProgram(
  scope: Scope,
  question: StoredQuestion,
  sent: Sent,
  withHiddenTests = false,
): Promise<RunResult> {
  if (question.kind !== "code") throw invalid("questionId", t`This question has no code to run.`);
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
    const attempt = await findOwnAttempt(context, input.id);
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
  .handler(async ({ input: { id }, context }) => {
    const { requests, exams } = context.services.databases;
    try {
      await inTransaction({ ...context, db: requests }, async (scope) => {
        const locked = await lockAttempt(scope, ownAttempt(scope, id));
        if (!locked) throw notFound();
        if (!locked.attempt.submittedAt) await handIn(scope, locked);
      });
    } catch (error) {
      if (!metLock(error)) throw error;
      await inTransaction({ ...context, db: exams }, async (scope) =>
        handInUnmarked(scope, await findOwnAttempt(scope, id)),
      );
    }
    return DONE;
  });
