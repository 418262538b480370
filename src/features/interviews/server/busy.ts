import { and, eq, gt, inArray, sql } from "drizzle-orm";
import { connectedBusyTimes } from "~/features/calendars/server/busy";
import { notCanceled } from "~/features/training/server/attendance/hours";
import { cohortEvents, enrolments } from "~/features/training/server/tables";
import type { Period } from "~/platform/periods";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { type Details, panelOf } from "./details";
import { attendances } from "./tables";

/** The candidate's id and the users'. */
export function attendeesOf(details: Details): string[] {
  return [details.candidateId, ...panelOf(details).map(({ id }) => id)];
}

/** The interviews and classes that these people have coming, apart from that interview. */
export async function ownBusyTimes(scope: Scope, personIds: string[], interviewId: string | null): Promise<Period[]> {
  const { db, now } = scope;
  const meetings = await db
    .select()
    .from(attendances)
    .where(
      and(
        inArray(attendances.personId, personIds),
        sql`coalesce(${attendances.interviewId}, ${attendances.appointmentId}) is distinct from ${interviewId}::uuid`,
        gt(attendances.end, now),
      ),
    );
  const classes = await db
    .select({ start: cohortEvents.start, end: cohortEvents.end })
    .from(enrolments)
    .innerJoin(cohortEvents, eq(cohortEvents.cohortId, enrolments.cohortId))
    .where(
      and(
        inArray(enrolments.candidateId, personIds),
        eq(enrolments.status, "enrolled"),
        notCanceled,
        gt(cohortEvents.end, now),
      ),
    );
  return [...meetings, ...classes];
}

export async function busyTimes(scope: Scope, personIds: string[], interviewId: string | null): Promise<Period[]> {
  return [...(await ownBusyTimes(scope, personIds, interviewId)), ...(await connectedBusyTimes(scope, personIds))];
}

/** Bookings that share a person take turns, in a fixed order, so each sees the last one's result and none deadlocks. */
export async function lockCalendars({ db }: TransactionScope, personIds: string[]): Promise<void> {
  for (const personId of personIds.toSorted()) {
    await db.execute(sql`select pg_advisory_xact_lock(hashtextextended(${personId}, 0))`);
  }
}

/** Replaces who is busy with one meeting. To make anybody busy, lock their calendars first. */
export async function setAttendances(
  { db }: Scope,
  meeting: { interviewId: string } | { appointmentId: string },
  personIds: string[],
  slot: Period | undefined,
): Promise<void> {
  const its =
    "interviewId" in meeting
      ? eq(attendances.interviewId, meeting.interviewId)
      : eq(attendances.appointmentId, meeting.appointmentId);
  await db.delete(attendances).where(its);
  if (slot) await db.insert(attendances).values(personIds.map((personId) => ({ ...meeting, personId, ...slot })));
}
