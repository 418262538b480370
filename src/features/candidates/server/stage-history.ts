import { and, desc, eq, inArray, isNull, ne, sql } from "drizzle-orm";
import { currentStage, holdsSeat, type StageEvent } from "~/features/candidates/stages";
import { enrolments } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { type Candidate, lockCandidate } from "./access";
import { candidates, stageEvents } from "./tables";

export async function refreshStage({ db }: Scope, id: string, programmeId: string): Promise<void> {
  const events = await db
    .select({ stage: stageEvents.stage })
    .from(stageEvents)
    .where(and(eq(stageEvents.candidateId, id), eq(stageEvents.programmeId, programmeId), isNull(stageEvents.undoneAt)))
    .orderBy(stageEvents.id);
  const stage = currentStage(events.map((event) => event.stage));
  await db.update(candidates).set({ stage, programmeId }).where(eq(candidates.id, id));
}

export type Cause = Partial<Pick<typeof stageEvents.$inferInsert, "causeId" | "programmeId" | "source">>;

/** Appends the dated event that reports are built on. Call it in the transaction of the change. */
export async function recordStage(
  scope: Scope,
  candidateId: string,
  stage: StageEvent,
  cause: Cause = {},
): Promise<void> {
  const candidate = await lockCandidate(scope, eq(candidates.id, candidateId));
  const programmeId = cause.programmeId ?? candidate.programmeId;
  const latestCohort = scope.db
    .select({ id: enrolments.cohortId })
    .from(enrolments)
    .where(
      and(
        eq(enrolments.candidateId, candidateId),
        eq(enrolments.programmeId, programmeId),
        ne(enrolments.status, "released"),
      ),
    )
    .orderBy(desc(enrolments.enrolledAt))
    .limit(1);
  await scope.db.insert(stageEvents).values({
    source: candidate.source,
    ...cause,
    candidateId,
    stage,
    programmeId,
    cohortId: sql`${latestCohort}`,
    at: scope.now,
  });
  await refreshStage(scope, candidateId, candidate.programmeId);
}

/** Takes back the events of one cause: all of them, or those of some stages. */
export async function undoStages(
  scope: Scope,
  candidateId: string,
  causeId: string,
  only?: StageEvent[],
): Promise<void> {
  const candidate = await lockCandidate(scope, eq(candidates.id, candidateId));
  await scope.db
    .update(stageEvents)
    .set({ undoneAt: scope.now })
    .where(
      and(
        eq(stageEvents.candidateId, candidateId),
        eq(stageEvents.causeId, causeId),
        isNull(stageEvents.undoneAt),
        only && inArray(stageEvents.stage, only),
      ),
    );
  await refreshStage(scope, candidateId, candidate.programmeId);
}

/** Makes a programme the current one. `candidate` must be locked. */
export async function switchProgramme(scope: Scope, candidate: Candidate, programmeId: string): Promise<void> {
  const elsewhere = and(eq(candidates.id, candidate.id), ne(candidates.programmeId, programmeId));
  const { rowCount } = await scope.db.update(candidates).set({ overallGrade: null }).where(elsewhere);
  if (rowCount) await refreshStage(scope, candidate.id, programmeId);
}

/** An applicant's current programme is the last one they showed interest in. */
export async function followInterest(scope: Scope, candidate: Candidate, programmeId: string): Promise<void> {
  if (!holdsSeat(candidate.stage)) await switchProgramme(scope, candidate, programmeId);
}
