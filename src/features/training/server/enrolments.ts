import type { SQL } from "drizzle-orm";
import { and, count, eq, getTableColumns, ne, notInArray, sql } from "drizzle-orm";
import { cohortWithin } from "~/features/accounts/server/reach";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import type { SeatStatus } from "~/features/candidates/stages";
import type { CohortRow } from "~/features/school/server/cohorts";
import { cohorts } from "~/features/school/server/tables";
import { SEATLESS_STATUSES } from "~/features/training/labels";
import type { ActorTransaction, Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { found } from "~/platform/server/errors";
import { currentSeatId, enrolments, isCurrentSeat } from "./tables";

export type Enrolment = typeof enrolments.$inferSelect;

/** Deferring or withdrawing frees the seat. */
export const takesSeat: SQL = notInArray(enrolments.status, [...SEATLESS_STATUSES]);

export const notReleased: SQL = ne(enrolments.status, "released");

/** For a query on `enrolments`: the name of the cohort that an Undo of their move would take them back to, or null. */
export const movedFrom: SQL<string | null> = sql`(
  select origin.name from ${enrolments} earlier join ${cohorts} origin on origin.id = earlier.cohort_id
  where earlier.id = ${enrolments}.moved_from_id and ${enrolments}.status = 'enrolled'
    and (earlier.status = 'deferred' or earlier.status = 'released' and earlier.ended_at = ${enrolments}.enrolled_at))`;

/** By cohort. */
export async function countSeatsTaken({ db }: Scope, cohortIds: string[]): Promise<Map<string, number>> {
  const rows = await db
    .select({ id: enrolments.cohortId, seats: count() })
    .from(enrolments)
    .where(and(isAnyOf(enrolments.cohortId, cohortIds), takesSeat))
    .groupBy(enrolments.cohortId);
  return new Map(rows.map(({ id, seats }) => [id, seats]));
}

export async function freeSeats(scope: Scope, { id, capacity }: CohortRow): Promise<number> {
  return capacity - ((await countSeatsTaken(scope, [id])).get(id) ?? 0);
}

/** One that was not released. */
export type KeptSeat = Enrolment & { status: SeatStatus; current: boolean };

export function enrolmentsOf({ db }: Pick<Scope, "db">, candidateIds: string[]): Promise<KeptSeat[]> {
  return db
    .select({
      ...getTableColumns(enrolments),
      status: sql<SeatStatus>`${enrolments.status}`,
      current: sql<boolean>`${isCurrentSeat}`,
    })
    .from(enrolments)
    .where(and(isAnyOf(enrolments.candidateId, candidateIds), notReleased))
    .orderBy(enrolments.enrolledAt);
}

export async function currentSeat(
  { db }: Scope,
  { candidateId, programmeId }: Pick<Enrolment, "candidateId" | "programmeId">,
): Promise<(Enrolment & { cohort: CohortRow }) | undefined> {
  const [row] = await db
    .select()
    .from(enrolments)
    .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
    .where(eq(enrolments.id, currentSeatId(candidateId, programmeId)));
  return row && { ...row.enrolments, cohort: row.cohorts };
}

/** The id of the person's enrolment in the cohort, if they have a seat there. */
export async function heldSeat({ db }: Scope, candidateId: string, cohortId: string): Promise<string | undefined> {
  const [held] = await db
    .select()
    .from(enrolments)
    .where(and(eq(enrolments.candidateId, candidateId), eq(enrolments.cohortId, cohortId), takesSeat));
  return held?.id;
}

/** The enrolment as it stands once its candidate is locked. */
export async function lockEnrolment(
  scope: ActorTransaction,
  id: string,
): Promise<{ seat: Enrolment; candidate: LockedCandidate }> {
  const read = async () =>
    found(
      await scope.db
        .select()
        .from(enrolments)
        .where(and(eq(enrolments.id, id), notReleased, cohortWithin(scope.actor, enrolments.cohortId))),
    );
  const candidate = await lockCandidate(scope, eq(candidates.id, (await read()).candidateId));
  return { seat: await read(), candidate };
}
