import { and, eq, gt, inArray, ne, sql } from "drizzle-orm";
import type { Period } from "~/features/interviews/slots";
import { cohortEvents, enrolments } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { isKnown } from "./calendars/health";
import { connectionsOf } from "./calendars/people";
import { type Details, panelOf } from "./details";
import { attendances, calendarBusyTimes } from "./tables";

/** The candidate's id and the users'. */
export function attendeesOf(details: Details): string[] {
  return [details.candidateId, ...panelOf(details).map(({ id }) => id)];
}

/** Whether one of these people has connected a calendar whose busy times we do not know. */
export async function hasUnknownCalendar(scope: Scope, personIds: string[]): Promise<boolean> {
  return (await connectionsOf(scope, personIds)).some((connection) => !isKnown(connection, scope.now));
}

const ALWAYS: Period = { start: new Date(0), end: new Date("9999-12-31") };

/** A calendar that is not known is busy throughout, so that no caller can take it for free time. */
async function connectedBusyTimes(scope: Scope, personIds: string[]): Promise<Period[]> {
  const connections = await connectionsOf(scope, personIds);
  if (connections.length === 0) return [];
  if (!connections.every((connection) => isKnown(connection, scope.now))) return [ALWAYS];
  const ids = connections.map(({ id }) => id);
  return scope.db.select().from(calendarBusyTimes).where(inArray(calendarBusyTimes.connectionId, ids));
}

/** All that these people have coming, apart from that interview. */
export async function busyTimes(scope: Scope, personIds: string[], interviewId: string): Promise<Period[]> {
  const { db, now } = scope;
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
  return [...meetings, ...classes, ...(await connectedBusyTimes(scope, personIds))];
}

/** Bookings that share a person take turns, in a fixed order, so each sees the last one's result and none deadlocks. */
export async function lockCalendars({ db }: Scope, personIds: string[]): Promise<void> {
  for (const personId of personIds.toSorted()) {
    await db.execute(sql`select pg_advisory_xact_lock(hashtextextended(${personId}, 0))`);
  }
}
