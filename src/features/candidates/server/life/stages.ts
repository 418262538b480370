import type { SQL } from "drizzle-orm";
import { and, inArray, isNull, sql } from "drizzle-orm";
import type { Candidate } from "~/features/candidates/server/access";
import { holdPeople } from "~/features/candidates/server/locks";
import { candidates, stageEvents, standingEvents } from "~/features/candidates/server/tables";
import type { Stage, StageEvent } from "~/features/candidates/stages";
import { isAdmitted } from "~/features/candidates/stages";
import { currentSeatId, enrolments } from "~/features/training/server/tables";
import { candidateIdsOf, idsOf } from "~/platform/grouping";
import type { TransactionScope } from "~/platform/server/context";
import { isAnyOf, recordsOf, updateRows } from "~/platform/server/database/bulk";
import { noteChange } from "./changes";

type EventRow = typeof stageEvents.$inferInsert;

/** What is left out is taken from the record, its current seat and the clock. */
export type StageStep = Pick<EventRow, "candidateId" | "stage"> &
  Partial<Pick<EventRow, "programmeId" | "cohortId" | "source" | "causeId" | "at" | "undoneAt">>;

const STEP_KEYS = ["candidateId", "stage", "programmeId", "cohortId", "source", "causeId", "at", "undoneAt"];

/** For `setListed` and `recordStages` alone. */
export async function appendSteps({ db, now }: TransactionScope, steps: StageStep[]): Promise<void> {
  if (steps.length === 0) return;
  const programmeId = sql`coalesce(given.programme_id, person.programme_id)`;
  await db.execute(sql`
    insert into ${stageEvents} (candidate_id, stage, programme_id, cohort_id, source, cause_id, at, undone_at)
    select person.id, given.stage, ${programmeId},
      coalesce(given.cohort_id, (select cohort_id from ${enrolments} where id = ${currentSeatId(sql`person.id`, programmeId)})),
      coalesce(given.source, person.source), given.cause_id, coalesce(given.at, ${now}), given.undone_at
    from ${recordsOf(stageEvents, steps, STEP_KEYS)} with ordinality given
    join ${candidates} person on person.id = given.candidate_id
    order by ordinality`);
}

/** Appends the dated events that a person's stage and the reports are built on. */
export async function recordStages(
  scope: TransactionScope,
  steps: (StageStep & { stage: Exclude<Stage, "new" | "available"> })[],
): Promise<void> {
  await holdPeople(scope, candidateIdsOf(steps));
  await appendSteps(scope, steps);
  await noteChange(scope, "stage", candidateIdsOf(steps));
}

/** The application, attempt, decision, enrolment, interview, offer or job behind a person's events. */
export interface Cause {
  candidateId: string;
  causeId: string;
}

async function changeSteps(
  scope: TransactionScope,
  causes: Cause[],
  only: readonly StageEvent[] | undefined,
  change: (which: SQL | undefined) => Promise<{ candidateId: string }[]>,
): Promise<void> {
  if (causes.length === 0) return;
  const people = candidateIdsOf(causes);
  await holdPeople(scope, people);
  const which = and(
    isAnyOf(stageEvents.candidateId, people),
    isAnyOf(
      stageEvents.causeId,
      causes.map(({ causeId }) => causeId),
    ),
    only && inArray(stageEvents.stage, only),
  );
  await noteChange(scope, "stage", candidateIdsOf(await change(which)));
}

const WHOSE = { candidateId: stageEvents.candidateId };

/** Takes back the events of these causes: all of them, or those of some stages. */
export function undoStages(scope: TransactionScope, causes: Cause[], only?: readonly StageEvent[]): Promise<void> {
  return changeSteps(scope, causes, only, (which) =>
    scope.db
      .update(stageEvents)
      .set({ undoneAt: scope.now })
      .where(and(which, isNull(stageEvents.undoneAt)))
      .returning(WHOSE),
  );
}

/** Steps that led nowhere stay in the reports, but the person's stage falls back to the one before them. */
export function lapseStages(scope: TransactionScope, causes: Cause[], only: readonly StageEvent[]): Promise<void> {
  return changeSteps(scope, causes, only, (which) =>
    scope.db.update(stageEvents).set({ lapsedAt: scope.now }).where(and(which, standingEvents)).returning(WHOSE),
  );
}

/** For events whose cause was corrected, and which are about to be recorded afresh. */
export function dropStages(scope: TransactionScope, causes: Cause[], only: readonly StageEvent[]): Promise<void> {
  return changeSteps(scope, causes, only, (which) => scope.db.delete(stageEvents).where(which).returning(WHOSE));
}

/** Makes a programme the current one, unless they are enrolled in another: `programmeRefusal` tells in advance. */
export async function setProgrammes(
  scope: TransactionScope,
  choices: { id: string; programmeId: string }[],
): Promise<void> {
  await holdPeople(scope, idsOf(choices));
  await updateRows(
    scope.db,
    candidates,
    ["id"],
    choices.map(({ id, programmeId }) => ({ id, programmeId })),
  );
  await noteChange(scope, "stage", idsOf(choices));
}

/** An applicant's current programme is the last one they showed interest in. */
export async function followInterest(
  scope: TransactionScope,
  candidate: Candidate,
  programmeId: string,
): Promise<void> {
  if (candidate.programmeId === programmeId || isAdmitted(candidate.stage)) return;
  await setProgrammes(scope, [{ id: candidate.id, programmeId }]);
}
