import { and, eq, sql } from "drizzle-orm";
import { currentStage, type StageEvent } from "~/features/candidates/stages";
import { enrolments } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { insertRows, isAnyOf, updateRows } from "~/platform/server/database/bulk";
import { candidates, stageEvents, standingEvents } from "./tables";

export interface ReportedHire {
  candidateId: string;
  causeId: string;
  /** Null when the job is no hire after all. */
  at: Date | null;
  ended: boolean;
  /** Takes the person off the employers' list. */
  delists: boolean;
}

async function refreshStages({ db }: Scope, ids: string[]): Promise<void> {
  const { candidateId, programmeId } = stageEvents;
  const events = sql<StageEvent[]>`array_remove(array_agg(${stageEvents.stage} order by ${stageEvents.id}), null)`;
  const people = await db
    .select({ id: candidates.id, events })
    .from(candidates)
    .leftJoin(stageEvents, and(eq(candidateId, candidates.id), eq(programmeId, candidates.programmeId), standingEvents))
    .where(isAnyOf(candidates.id, ids))
    .groupBy(candidates.id);
  const stages = people.map((person) => ({ id: person.id, stage: currentStage(person.events) }));
  await updateRows(db, candidates, ["id"], stages);
}

/**
 * Brings the stage history in line with jobs that were reported rather than offered here, a sheet's worth at a time.
 * A hire belongs to the last seat taken before it. The candidates must be locked.
 */
export async function restateHires(scope: Scope, hires: ReportedHire[]): Promise<void> {
  const { db, now } = scope;
  const ids = hires.map(({ candidateId }) => candidateId);
  const causes = hires.map(({ causeId }) => causeId);
  await db
    .delete(stageEvents)
    .where(
      and(isAnyOf(stageEvents.candidateId, ids), isAnyOf(stageEvents.causeId, causes), eq(stageEvents.stage, "hired")),
    );
  const seats = sql<{ programmeId: string; cohortId: string; since: string }[] | null>`(
    select json_agg(json_build_object('programmeId', programme_id, 'cohortId', cohort_id, 'since', enrolled_at)
      order by enrolled_at)
    from ${enrolments} where candidate_id = ${candidates}.id and status <> 'released')`;
  const { id, programmeId, source, available } = candidates;
  const rows = await db.select({ id, programmeId, source, available, seats }).from(candidates).where(isAnyOf(id, ids));
  const people = new Map(rows.map((person) => [person.id, person]));
  const events: (typeof stageEvents.$inferInsert)[] = [];
  const delisted: string[] = [];
  for (const { candidateId, causeId, at, ended, delists } of hires) {
    const person = people.get(candidateId);
    if (!person || !at) continue;
    const seat = person.seats?.findLast(({ since }) => new Date(since) <= at);
    const event = {
      ...{ candidateId, causeId, source: person.source },
      ...{ programmeId: seat?.programmeId ?? person.programmeId, cohortId: seat?.cohortId ?? null },
    };
    events.push({ ...event, stage: "hired", at, undoneAt: ended ? now : null });
    if (!delists || !person.available) continue;
    person.available = false;
    delisted.push(candidateId);
    events.push({ ...event, programmeId: person.programmeId, stage: "unavailable", at: now, undoneAt: null });
  }
  await insertRows(db, stageEvents, events);
  await db.update(candidates).set({ available: false }).where(isAnyOf(id, delisted));
  await refreshStages(scope, ids);
}
