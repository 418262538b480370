import { and, eq, gt, inArray, ne, sql } from "drizzle-orm";
import type { Period } from "~/features/interviews/slots";
import { cohortEvents, enrolments } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { type Details, panelOf } from "./details";
import { attendances } from "./tables";

/** The candidate's id and the users'. */
export function attendeesOf(details: Details): string[] {
  return [details.candidateId, ...panelOf(details).map(({ id }) => id)];
}

/** All that these people have coming, apart from that interview. */
export async function busyTimes({ db, now }: Scope, personIds: string[], interviewId: string): Promise<Period[]> {
  const meetings = await db
    .select()
    .from(attendances)
    .where(
      and(inArray(attendances.personId, personIds), ne(attendances.interviewId, interviewId), gt(attendances.end, now)),
    );
  const classes = await db
    .select({ start: cohortEvents.start, end: cohortEvents.end })
    .from(enrolments)
    .innerJoin(cohortEvents, eq(cohortEvents.cohortId, enrolments.cohortId))
    .where(
      and(inArray(enrolments.candidateId, personIds), eq(enrolments.status, "enrolled"), gt(cohortEvents.end, now)),
    );
  return [...meetings, ...classes];
}

/** Bookings that share a person take turns, in a fixed order, so each sees the last one's result and none deadlocks. */
export async function lockCalendars({ db }: Scope, personIds: string[]): Promise<void> {
  for (const personId of personIds.toSorted()) {
    await db.execute(sql`select pg_advisory_xact_lock(hashtextextended(${personId}, 0))`);
  }
}
