import { and, eq, inArray, isNull, ne, sql } from "drizzle-orm";
import { currentStage, holdsSeat, type StageEvent } from "~/features/candidates/stages";
import { enrolments } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { placeholders, prepared } from "~/platform/server/database/prepared";
import { insertRow, updateRow } from "~/platform/server/database/rows";
import { found } from "~/platform/server/errors";
import { type Candidate, lockCandidate } from "./access";
import { candidates, stageEvents, standingEvents } from "./tables";

const readStages = prepared((db) => {
  const { id, programmeId } = placeholders("id", "programmeId");
  return db
    .select({ stage: stageEvents.stage })
    .from(stageEvents)
    .where(and(eq(stageEvents.candidateId, id), eq(stageEvents.programmeId, programmeId), standingEvents))
    .orderBy(stageEvents.id);
});

export async function refreshStage({ db }: Scope, id: string, programmeId: string): Promise<void> {
  const stage = currentStage((await readStages(db, { id, programmeId })).map((event) => event.stage));
  await updateRow(db, candidates, id, { stage, programmeId });
}

/** Locks the record as `lockCandidate` does, and reads what an event takes from it. */
const lockForEvent = prepared((db) => {
  const { candidateId, programmeId } = placeholders("candidateId", "programmeId");
  const latestCohort = sql<string | null>`(select cohort_id from ${enrolments} e
    where e.candidate_id = ${candidateId} and e.programme_id = coalesce(${programmeId}, ${candidates}.programme_id)
      and e.status <> 'released'
    order by e.enrolled_at desc limit 1)`;
  return db
    .select({ source: candidates.source, programmeId: candidates.programmeId, cohortId: latestCohort })
    .from(candidates)
    .where(and(eq(candidates.id, candidateId), isNull(candidates.erasedAt)))
    .for("no key update");
});

export type Cause = Partial<Pick<typeof stageEvents.$inferInsert, "causeId" | "programmeId" | "source">>;

/** Appends the dated event that reports are built on. Call it in the transaction of the change. */
export async function recordStage(
  scope: Scope,
  candidateId: string,
  stage: StageEvent,
  cause: Cause = {},
): Promise<void> {
  const candidate = found(await lockForEvent(scope.db, { candidateId, programmeId: cause.programmeId ?? null }));
  const programmeId = cause.programmeId ?? candidate.programmeId;
  await insertRow(scope.db, stageEvents, { ...candidate, ...cause, candidateId, stage, programmeId, at: scope.now });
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

/** Steps that led nowhere stay in the reports, but the person's stage falls back to the one before them. */
export async function lapseStages(
  scope: Scope,
  candidateId: string,
  causeIds: string[],
  only: StageEvent[],
): Promise<void> {
  const candidate = await lockCandidate(scope, eq(candidates.id, candidateId));
  await scope.db
    .update(stageEvents)
    .set({ lapsedAt: scope.now })
    .where(
      and(
        eq(stageEvents.candidateId, candidateId),
        inArray(stageEvents.causeId, causeIds),
        inArray(stageEvents.stage, only),
        standingEvents,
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
  if (candidate.programmeId !== programmeId && !holdsSeat(candidate.stage))
    await switchProgramme(scope, candidate, programmeId);
}
