import { and, eq } from "drizzle-orm";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { reviewPath } from "~/features/assessments/labels";
import { shareOfPassed, totalScore } from "~/features/assessments/marking";
import type { TestResult } from "~/features/assessments/schemas";
import { noteChange } from "~/features/candidates/server/life/changes";
import { idsOf } from "~/platform/grouping";
import { inTransaction, type Scope, type TransactionScope } from "~/platform/server/context";
import { enqueueEach, type Job } from "~/platform/server/jobs/job";
import { type LockedAttempt, lockAttempt } from "./access";
import { wouldPassLetter } from "./mail";
import { runTests, settle } from "./results";
import { answers, attempts } from "./tables";
import { readVersion } from "./versions";

// A migration flags the answers that a mended sandbox may score higher. No score goes down, and no result turns by itself.

const flaggedIn = (attemptId: string) => and(eq(answers.attemptId, attemptId), eq(answers.markAgain, true));

/** Whether any score rose. */
async function keepHigher({ db }: TransactionScope, id: string, runs: Map<string, TestResult[]>): Promise<boolean> {
  let rose = false;
  for (const { questionId, testScore: before } of await db.select().from(answers).where(flaggedIn(id))) {
    const tests = runs.get(questionId) ?? [];
    const testScore = shareOfPassed(tests);
    // Its language cannot be run here just now. The next start tries again.
    if (testScore === null && tests.length > 0) continue;
    const higher = before !== null && testScore !== null && testScore > before;
    rose ||= higher;
    await db
      .update(answers)
      .set({ markAgain: false, ...(higher && { tests, testScore }) })
      .where(and(eq(answers.attemptId, id), eq(answers.questionId, questionId)));
  }
  return rose;
}

async function settleOrTell(scope: TransactionScope, locked: LockedAttempt): Promise<void> {
  const { id, candidateId, versionId, passed, score, setAsideAt } = locked.attempt;
  const version = await readVersion(scope.db, versionId);
  const total = totalScore(version, await scope.db.select().from(answers).where(eq(answers.attemptId, id))) ?? 0;
  if (passed !== false || total < version.passMark || setAsideAt) return settle(scope, locked);
  await noteChange(scope, "results", [candidateId]);
  const url = signInLink(scope.services.config.publicUrl, reviewPath(id));
  await mailStaff(scope, "admissions.decide", { candidateId }, () => wouldPassLetter(version, score ?? 0, total, url));
}

export const markAgainJob: Job = {
  name: "mark-again",
  label: "Marking coding tasks again",
  slow: true,
  lane: "marking again",
  async run(scope, id) {
    const [attempt] = await scope.db.select().from(attempts).where(eq(attempts.id, id));
    if (!attempt) return;
    const { questions } = await readVersion(scope.db, attempt.versionId);
    const runs = new Map<string, TestResult[]>();
    for (const { questionId, answer } of await scope.db.select().from(answers).where(flaggedIn(id))) {
      const task = questions.find((question) => question.id === questionId);
      if (task?.kind === "code" && "code" in answer)
        runs.set(questionId, await runTests(scope, answer, [...task.examples, ...task.hiddenTests], "background"));
    }
    await inTransaction(scope, async (inner) => {
      const locked = await lockAttempt(inner, eq(attempts.id, id));
      if (locked && (await keepHigher(inner, id, runs))) await settleOrTell(inner, locked);
    });
  },
};

export async function queueMarkingAgain(scope: Scope): Promise<void> {
  const flagged = await scope.db
    .selectDistinct({ id: answers.attemptId })
    .from(answers)
    .where(eq(answers.markAgain, true));
  if (flagged.length > 0) await enqueueEach(scope, markAgainJob, idsOf(flagged));
}
