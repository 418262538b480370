import type { SQL } from "drizzle-orm";
import { and, gt, sql } from "drizzle-orm";
import ical, { ICalAttendeeStatus, ICalCalendarMethod, ICalEventStatus } from "ical-generator";
import { signInLink } from "~/features/accounts/paths";
import type { Meeting } from "~/features/calendars/server/meetings";
import type { CalendarEvent } from "~/features/calendars/server/remote";
import { PRODUCT_ID } from "~/features/calendars/server/remote";
import { candidates } from "~/features/candidates/server/tables";
import { msg, t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { notFound } from "~/platform/server/errors";
import type { Asked } from "~/platform/server/events";
import type { Download } from "~/platform/server/files/download";
import { sender } from "~/platform/server/mail/outbox";
import { readSettings } from "~/platform/server/settings";
import { ownUrl } from "~/platform/speech";
import { say } from "~/platform/words";
import { type Details, listDetails, slotOf } from "./details";
import { interviewColleagues, interviews } from "./tables";

export interface Attendee {
  name: string;
  email: string;
}

/** The employer's own link, or the built-in room. */
export function placeOf({ services }: Scope, { id, meetingUrl }: Details): string {
  return meetingUrl ?? signInLink(services.config.publicUrl, `/interview/${id}`);
}

/** The same event for every calendar. Undefined until there is a time. */
function calendarEventOf(scope: Scope, details: Details): CalendarEvent | undefined {
  const slot = slotOf(details);
  const place = ownUrl(scope.services.config.publicUrl, placeOf(scope, details));
  return (
    slot && {
      ...slot,
      // Calendars do not revive a cancelled event, so each fresh offer of times books a new one.
      id: details.round === 0 ? details.id : `${details.id}-${details.round}`,
      sequence: details.sequence,
      stamp: scope.now,
      status: details.endedAt ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
      summary: t`Interview: ${{ name: fullName(details.candidate) }} and ${{ company: details.company }}`,
      description: `${t`${{ role: details.role }} interview with ${{ interviewer: details.interviewer.name }}.`}\n${place}`,
      location: place,
    }
  );
}

const NO_REPLIES = msg`Declining here tells nobody. To move or cancel the interview, use the link in its mail.`;

/** ical-generator puts a backslash before a quote in a name, which no parser reads. RFC 6868 is the way. */
function asParameter(name: string): string {
  return name.replaceAll("^", "^^").replaceAll('"', "^'").replace(/\s+/g, " ");
}

/**
 * The school organizes, because mail programs mishandle an invitation whose organizer is its recipient.
 * Each copy lists its recipient alone, so that neither side learns the other's address.
 */
export async function invitationTo(
  scope: Scope,
  event: CalendarEvent,
  attendee: Attendee,
  dropped = false,
): Promise<string> {
  const { name, address } = sender(scope.services, (await readSettings(scope.db)).schoolName);
  const method =
    dropped || event.status === ICalEventStatus.CANCELLED ? ICalCalendarMethod.CANCEL : ICalCalendarMethod.REQUEST;
  const calendar = ical({ prodId: PRODUCT_ID, method });
  calendar.createEvent({
    ...event,
    // A status would say that the interview itself is off.
    ...(dropped && { status: null }),
    organizer: { name: asParameter(name), email: address },
    // The time is agreed, and nothing reads a calendar's reply.
    description: `${event.description}\n\n${say(NO_REPLIES)}`,
    attendees: [
      { email: attendee.email, name: asParameter(attendee.name), rsvp: false, status: ICalAttendeeStatus.ACCEPTED },
    ],
    x: { "X-MICROSOFT-DISALLOW-COUNTER": "TRUE" },
  });
  return calendar.toString();
}

export async function invitationFor(
  scope: Scope,
  details: Details,
  attendee: Attendee,
  { dropped = false } = {},
): Promise<string | undefined> {
  const event = calendarEventOf(scope, details);
  return event && invitationTo(scope, event, attendee, dropped);
}

export function invitationFile(text: string | undefined): Download {
  if (!text) throw notFound(t`This interview has no time yet.`);
  return {
    headers: {
      "content-type": "text/calendar; charset=utf-8",
      "content-disposition": 'attachment; filename="interview.ics"',
    },
    body: new Blob([text]).stream(),
  };
}

export async function downloadInvitationFor(scope: Scope, details: Details, attendee: Attendee): Promise<Download> {
  return invitationFile(await invitationFor(scope, details, attendee));
}

export function candidateAttendee({ candidate }: Details): Attendee {
  return { name: fullName(candidate), email: candidate.email ?? "" };
}

/** The interviews that the user is in, as the candidate or on the panel. */
function attendedBy(userId: string): SQL {
  return sql`${interviews.id} in (
    select id from ${interviews} where interviewer_id = ${userId}
    union select interview_id from ${interviewColleagues} where user_id = ${userId}
    union select i.id from ${interviews} i join ${candidates} c on c.id = i.candidate_id where c.user_id = ${userId})`;
}

export async function meetingsOf(scope: Scope, { userId, since }: Asked<"meetings">): Promise<Meeting[]> {
  const attended = await listDetails(scope, and(attendedBy(userId), since && gt(interviews.startsAt, since)));
  return attended.map((details) => ({
    id: details.id,
    event: calendarEventOf(scope, details),
    standing: !details.endedAt && details.status !== "no_show",
  }));
}
