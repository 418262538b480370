import { isDeepStrictEqual } from "node:util";
import { sql } from "drizzle-orm";
import type { Consent, ConsentRow } from "~/features/candidates/consent-rules";
import { consentOf } from "~/features/candidates/consent-rules";
import type { Audience } from "~/features/candidates/labels";
import type { Candidate } from "~/features/candidates/server/access";
import { candidates, consents, stageEvents, standingEvents } from "~/features/candidates/server/tables";
import type { CurrentSeat, Life } from "~/features/candidates/standing";
import { standingOf } from "~/features/candidates/standing";
import { enrolments, isCurrentSeat } from "~/features/training/server/tables";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { updateRows } from "~/platform/server/database/bulk";
import { preparedForIds } from "~/platform/server/database/prepared";
import { found } from "~/platform/server/errors";
import type { Events } from "~/platform/server/events";
import { announce } from "~/platform/server/news";

export interface StoredLife extends Life {
  id: string;
  consents: (ConsentRow & { audience: Audience })[];
}

type Copies = Pick<Candidate, "programmeId" | "stage" | "available" | "sharedWithEmployers" | "sharedWithUniversity">;

/** Instants as JSON gives them. */
type Dated<Row> = { [Name in keyof Row]: Date extends Row[Name] ? Exclude<Row[Name], Date> | string : Row[Name] };

const OWN = sql`candidate_id = ${candidates}.id`;

const steps = sql<Dated<Life["steps"][number]>[]>`(
  select coalesce(json_agg(json_build_object('stage', stage, 'programmeId', programme_id, 'causeId', cause_id, 'at', at)
    order by id), '[]')
  from ${stageEvents} where ${OWN} and ${standingEvents})`;

const seats = sql<Dated<CurrentSeat>[]>`(
  select coalesce(json_agg(json_build_object('programmeId', programme_id, 'status', status, 'enrolledAt', enrolled_at,
    'endedAt', ended_at) order by id), '[]')
  from ${enrolments} where ${OWN} and ${isCurrentSeat})`;

const given = sql<StoredLife["consents"]>`(
  select coalesce(json_agg(json_build_object('audience', audience, 'granted', granted, 'via', via, 'reason', reason)
    order by id), '[]')
  from ${consents} where ${OWN})`;

const readRows = preparedForIds((db, among) => {
  const { id, programmeId, stage, available, sharedWithEmployers, sharedWithUniversity, erasedAt } = candidates;
  const copies = { programmeId, stage, available, sharedWithEmployers, sharedWithUniversity };
  return db.select({ id, erasedAt, copies, steps, seats, consents: given }).from(candidates).where(among(id));
});

/** The dated rows that the guards and the copies go by, in one query for any number of people. */
export async function readLives(
  { db }: Scope,
  ids: string[],
): Promise<(StoredLife & { copies: Copies; erased: boolean })[]> {
  if (ids.length === 0) return [];
  return (await readRows(db, ids)).map((row) => ({
    ...row,
    programmeId: row.copies.programmeId,
    erased: row.erasedAt !== null,
    steps: row.steps.map((step) => ({ ...step, at: new Date(step.at) })),
    seats: row.seats.map((seat) => ({
      ...seat,
      enrolledAt: new Date(seat.enrolledAt),
      endedAt: seat.endedAt === null ? null : new Date(seat.endedAt),
    })),
  }));
}

export async function readLife(scope: Scope, id: string): Promise<StoredLife> {
  return found(await readLives(scope, [id]));
}

export function consentIn({ consents: rows }: Pick<StoredLife, "consents">, audience: Audience): Consent {
  return consentOf(rows.filter((row) => row.audience === audience));
}

export async function copyStandings(scope: TransactionScope, { ids }: Events["peopleChanged"]): Promise<void> {
  const lives = await readLives(scope, ids);
  const stale = lives.flatMap((life) => {
    const { programmeId, stage, listed } = standingOf(life);
    const copies: Copies = {
      ...{ programmeId, stage, available: listed && !life.erased },
      sharedWithEmployers: consentIn(life, "employers").granted,
      sharedWithUniversity: consentIn(life, "university").granted,
    };
    return isDeepStrictEqual(copies, life.copies) ? [] : [{ id: life.id, ...copies }];
  });
  await updateRows(scope.db, candidates, ["id"], stale);
  const before = new Map(lives.flatMap(({ id, erased, copies }) => (erased ? [] : [[id, copies.stage]])));
  const moves = stale.flatMap(({ id, stage, programmeId }) => {
    const previousStage = before.get(id) ?? stage;
    return previousStage === stage ? [] : { candidateId: id, stage, previousStage, programId: programmeId };
  });
  await announce(scope, "candidate.stage_changed", moves);
}

export function copyOverallGrades(
  { db }: TransactionScope,
  rows: Pick<Candidate, "id" | "overallGrade">[],
): Promise<void> {
  return updateRows(db, candidates, ["id"], rows);
}
