import { and, eq, gt, sql } from "drizzle-orm";
import { ICalEventStatus } from "ical-generator";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { signInLink } from "~/features/accounts/paths";
import { users } from "~/features/accounts/server/tables";
import { STEP_KINDS } from "~/features/admissions/steps/kinds";
import { APPOINTMENTS_PAGE, coachingPath, MEETING_NAMES } from "~/features/appointments/labels";
import type { Meeting } from "~/features/calendars/server/meetings";
import type { CalendarEvent } from "~/features/calendars/server/remote";
import { candidates } from "~/features/candidates/server/tables";
import type { Attendee } from "~/features/interviews/server/calendar-event";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import type { Asked } from "~/platform/server/events";
import { readSettings } from "~/platform/server/settings";
import { ownUrl } from "~/platform/speech";
import type { AppointmentRow } from "./tables";
import { appointments, infoSessions } from "./tables";
export interface Parties {
  applicant: Attendee & { first: string };
  host: (Attendee & { id: string; first: string; active: boolean }) | undefined;
}

export async function partiesOf({ db }: Scope, { candidateId, hostId }: AppointmentRow): Promise<Parties> {
  const person = onlyRow(await db.select().from(candidates).where(eq(candidates.id, candidateId)));
  const [host] = hostId ? await db.select().from(users).where(eq(users.id, hostId)) : [];
  return {
    applicant: { first: person.first, name: fullName(person), email: person.email ?? "" },
    host: host && { ...host, active: !host.deactivatedAt },
  };
}

type Timed = Pick<AppointmentRow, "id" | "startsAt" | "endsAt" | "sequence" | "place">;

function eventOf(
  { now }: Scope,
  { id, startsAt: start, endsAt: end, sequence, place }: Timed,
  isOff: boolean,
  summary: string,
  url: string,
): CalendarEvent {
  const status = isOff ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED;
  return { id, start, end, sequence, stamp: now, status, summary, description: url, location: place ?? url };
}

export async function applicantsEvent(scope: Scope, row: AppointmentRow, url: string): Promise<CalendarEvent> {
  const { schoolName: school } = await readSettings(scope.db);
  const summary =
    row.purpose === "coaching"
      ? t`Coaching at ${school}`
      : row.sessionId
        ? t`Information session at ${school}`
        : t`Interview with ${school}`;
  return eventOf(scope, row, row.status === "canceled", summary, ownUrl(scope.services.config.publicUrl, url));
}

/** @english */
export function hostsEvent(scope: Scope, row: AppointmentRow, name: string): CalendarEvent {
  const url = signInLink(
    scope.services.config.publicUrl,
    row.purpose === "coaching" ? coachingPath(row.id) : `${APPOINTMENTS_PAGE}/${row.id}`,
  );
  return eventOf(scope, row, row.status === "canceled", `${MEETING_NAMES[row.purpose]}: ${name}`, url);
}

/** For calendar feeds and connected calendars. */
export async function appointmentsOf(
  scope: Scope,
  { userId, since = new Date(0) }: Asked<"meetings">,
): Promise<Meeting[]> {
  const {
    db,
    services: { config },
  } = scope;
  const rows = await db
    .select()
    .from(appointments)
    .innerJoin(candidates, eq(candidates.id, appointments.candidateId))
    .where(
      and(
        gt(appointments.startsAt, since),
        sql`${appointments.id} in (
      select id from ${appointments} where host_id = ${userId} and session_id is null
      union select a.id from ${appointments} a join ${candidates} c on c.id = a.candidate_id where c.user_id = ${userId})`,
      ),
    );
  const meetings: Meeting[] = [];
  for (const { appointments: row, candidates: person } of rows) {
    const event =
      person.userId === userId
        ? await applicantsEvent(scope, row, signInLink(config.publicUrl, LANDING_PAGES.student))
        : hostsEvent(scope, row, fullName(person));
    meetings.push({ id: row.id, event, standing: row.status !== "canceled" });
  }
  const held = await db
    .select()
    .from(infoSessions)
    .where(and(eq(infoSessions.hostId, userId), gt(infoSessions.startsAt, since)));
  const url = signInLink(config.publicUrl, APPOINTMENTS_PAGE);
  return [
    ...meetings,
    ...held.map((session) => ({
      id: session.id,
      event: eventOf(scope, session, session.canceledAt !== null, STEP_KINDS.session, url),
      standing: !session.canceledAt,
    })),
  ];
}
