import { and, eq, isNull } from "drizzle-orm";
import { judge, marksOf, partialScore, shareOfPassed } from "~/features/assessments/marking";
import { retryFrom } from "~/features/assessments/retry";
import type { CodeTest, PartialScore, TestResult } from "~/features/assessments/schemas";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { asOneChange, noteChange } from "~/features/candidates/server/life/changes";
import { readLife } from "~/features/candidates/server/life/lives";
import { recordStages, undoStages } from "~/features/candidates/server/life/stages";
import { inviteStudent } from "~/features/candidates/server/student-invitation";
import { WIZARD_PATHS } from "~/features/candidates/track-paths";
import { programmeById } from "~/features/school/server/programmes";
import type { Program } from "~/platform/code";
import { groupedBy, idsOf } from "~/platform/grouping";
import type { TransactionScope } from "~/platform/server/context";
import { inTransaction, type Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { onlyRow } from "~/platform/server/database/connection";
import { updateRow } from "~/platform/server/database/rows";
import { publish } from "~/platform/server/events";
import { enqueue, type Job } from "~/platform/server/jobs/job";
import { queueMail } from "~/platform/server/mail/outbox";
import { formatInstant } from "~/platform/time";
import { type AttemptRow, type LockedAttempt, liveAttempt, lockAttempt } from "./access";
import { failedLetter, passedLetter } from "./mail";
import { answers, attempts } from "./tables";
import { readVersion } from "./versions";

declare module "~/platform/server/events" {
  interface Events {
    /** It has been marked as far as its scores allow. */
    attemptSettled: { candidate: LockedCandidate; programmeId: string };
  }
}

async function mailResult(scope: Scope, { attempt, candidate }: LockedAttempt, score: number): Promise<void> {
  const { title, passMark, outOf, choiceCount } = await readVersion(scope.db, attempt.versionId);
  const result = {
    first: candidate.first,
    title,
    score,
    outOf,
    passMark,
    tasksCount: outOf > choiceCount,
    corrected: attempt.passed !== null,
  };
  const envelope = { topic: "admissions.read", to: candidate.email, candidateId: candidate.id } as const;
  if (score < passMark) {
    return queueMail(scope, envelope, ({ schoolName, retryWaitDays, timeZone }) =>
      failedLetter(
        schoolName,
        result,
        formatInstant(retryFrom(attempt.submittedAt ?? scope.now, retryWaitDays), timeZone),
      ),
    );
  }
  const applied = (await readLife(scope, candidate.id)).steps.some(
    ({ stage, programmeId }) => stage === "applied" && programmeId === attempt.programmeId,
  );
  const { code } = await programmeById(scope, attempt.programmeId);
  const wizard = `${scope.services.config.publicUrl}${WIZARD_PATHS[attempt.track]}?course=${encodeURIComponent(code)}`;
  const links = { invitationUrl: await inviteStudent(scope, candidate), applyUrl: applied ? undefined : wizard };
  return queueMail(scope, envelope, (school) => passedLetter(school, result, links));
}

/** Marks a submitted attempt as far as its scores allow. The result is mailed when it first stands, and if it turns. */
export async function settle(scope: TransactionScope, locked: LockedAttempt): Promise<void> {
  const { attempt, candidate } = locked;
  const version = await readVersion(scope.db, attempt.versionId);
  const marks = marksOf(version, await scope.db.select().from(answers).where(eq(answers.attemptId, attempt.id)));
  if (marks) {
    const score = marks.filter(Boolean).length;
    const passed = score >= version.passMark;
    await scope.db.update(attempts).set({ score, passed, marks }).where(eq(attempts.id, attempt.id));
    if (passed !== attempt.passed && !attempt.setAsideAt) await mailResult(scope, locked, score);
  }
  await noteChange(scope, "results", [candidate.id]);
  await publish(scope, "attemptSettled", { candidate, programmeId: attempt.programmeId });
}

/** An attempt that ran out of time ends at its deadline, however much later this is called. */
function close({ db, now }: Scope, { id, deadline }: AttemptRow): Promise<AttemptRow[]> {
  const submittedAt = deadline && deadline < now ? deadline : now;
  return db.update(attempts).set({ submittedAt }).where(liveAttempt(id)).returning();
}

async function markHandedIn(scope: TransactionScope, locked: LockedAttempt): Promise<void> {
  const { id, candidateId, programmeId, versionId } = locked.attempt;
  await recordStages(scope, [{ candidateId, programmeId, stage: "assessed", causeId: id }]);
  await settle(scope, locked);
  if ((await readVersion(scope.db, versionId)).taskCount > 0) await enqueue(scope, markCodeJob, id);
}

export async function handIn(scope: TransactionScope, { attempt, candidate }: LockedAttempt): Promise<AttemptRow> {
  for (const closed of await close(scope, attempt)) await markHandedIn(scope, { attempt: closed, candidate });
  return onlyRow(await scope.db.select().from(attempts).where(eq(attempts.id, attempt.id)));
}

export const markHandedInJob: Job = {
  name: "mark-handed-in",
  label: "Marking assessments",
  run: (outer, id) =>
    inTransaction(outer, async (scope) => {
      const locked = await lockAttempt(scope, and(eq(attempts.id, id), isNull(attempts.setAsideAt)));
      const noted = locked && (await readLife(scope, locked.candidate.id)).steps.some(({ causeId }) => causeId === id);
      if (locked && !noted) await markHandedIn(scope, locked);
    }),
};

/** For somebody whose record is locked, as by an import. They do not wait for it: a job does. */
export async function handInUnmarked(scope: TransactionScope, attempt: AttemptRow): Promise<void> {
  for (const { id } of await close(scope, attempt)) await enqueue(scope, markHandedInJob, id);
}

export async function runTests(
  { services }: Scope,
  program: Program,
  tests: CodeTest[],
  mode: "waiting" | "background",
): Promise<TestResult[]> {
  const executions = await services.sandbox.run(
    program,
    tests.map(({ input }) => input),
    mode,
  );
  return tests.flatMap((test, index) => (executions[index] ? judge(test, executions[index]) : []));
}

/** Runs each task that the tests have not scored yet. It holds no transaction while code runs. */
export const markCodeJob: Job = {
  name: "mark-code",
  label: "Marking coding tasks",
  slow: true,
  lane: "marking",
  async run(scope, id) {
    const [attempt] = await scope.db.select().from(attempts).where(eq(attempts.id, id));
    if (!attempt?.submittedAt) return;
    const { questions } = await readVersion(scope.db, attempt.versionId);
    for (const { questionId, answer, testScore } of await scope.db
      .select()
      .from(answers)
      .where(eq(answers.attemptId, id))) {
      const task = questions.find((question) => question.id === questionId);
      if (task?.kind !== "code" || task.expectedPage || !("code" in answer) || testScore !== null) continue;
      const tests = await runTests(scope, answer, [...task.examples, ...task.hiddenTests], "background");
      await scope.db
        .update(answers)
        .set({ tests, testScore: shareOfPassed(tests) })
        .where(and(eq(answers.attemptId, id), eq(answers.questionId, questionId)));
    }
    await inTransaction(scope, async (inner) => {
      const locked = await lockAttempt(inner, eq(attempts.id, id));
      if (locked) await settle(inner, locked);
    });
  },
};

/** The attempt, which must be locked, no longer counts for anything. */
export function setAside(scope: TransactionScope, { id, candidateId, setAsideAt }: AttemptRow): Promise<void> {
  return asOneChange(scope, async () => {
    await updateRow(scope.db, attempts, id, { setAsideAt: setAsideAt ?? scope.now });
    await undoStages(scope, [{ candidateId, causeId: id }]);
    await noteChange(scope, "results", [candidateId]);
  });
}

/** By attempt, for those that wait for the scores of coding tasks. */
export async function partialScores(
  db: Database,
  waiting: Pick<AttemptRow, "id" | "versionId">[],
): Promise<Map<string, PartialScore>> {
  if (waiting.length === 0) return new Map();
  const given = groupedBy(
    await db
      .select()
      .from(answers)
      .where(isAnyOf(answers.attemptId, idsOf(waiting))),
    ({ attemptId }) => attemptId,
  );
  const scores = new Map<string, PartialScore>();
  for (const { id, versionId } of waiting) scores.set(id, partialScore(await readVersion(db, versionId), given(id)));
  return scores;
}
