import type { SQL } from "drizzle-orm";
import { and, eq, gt, inArray, isNull, or, sql } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { rowsOfCase } from "~/features/admissions/server/case-key";
import { caseOfLink } from "~/features/admissions/server/status-link";
import { ownCoaching, visibleAppointments } from "~/features/appointments/server/appointments";
import { partiesOf } from "~/features/appointments/server/calendar-events";
import type { AppointmentRow } from "~/features/appointments/server/tables";
import { appointments, forAdmission } from "~/features/appointments/server/tables";
import { visibleInterview } from "~/features/interviews/server/access";
import { type Details, findDetails, panelOf } from "~/features/interviews/server/details";
import { MAX_PEOPLE } from "~/features/room/labels";
import { DAY_MS } from "~/platform/durations";
import { byId } from "~/platform/fields";
import { may } from "~/platform/permissions";
import type { Actor, ActorScope, Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { found, notFound } from "~/platform/server/errors";
import { rooms } from "./tables";

export const ROOM_ROLES = ["employer", "hr", "student"] as const;

function isListed(details: Details, { id, role }: Actor): boolean {
  return role === "student" || panelOf(details).some((person) => person.id === id);
}

/** For an interview that the actor may see. The company's HR users may sit in without being listed. */
export function mayJoin(details: Details, actor: Actor, now: Date): boolean {
  const { status, startsAt } = details;
  // One interviewer's feedback must not put the others out.
  const open = status === "booked" || (status === "completed" && startsAt !== null && +now < +startsAt + DAY_MS);
  return open && (actor.role === "hr" || (actor.role !== "staff" && isListed(details, actor)));
}

/** Somebody who may be in a room now. */
export interface Entrant {
  interviewId: string;
  personId: string;
  name: string;
  /** For somebody who is not listed: how many such the room takes. */
  guestSeats?: number | undefined;
}

export async function enterCompanyRoom(scope: ActorScope, id: string): Promise<Entrant> {
  const { db, actor, now } = scope;
  const details = await findDetails(scope, visibleInterview(actor, id));
  if (!mayJoin(details, actor, now)) throw notFound();
  await db.insert(rooms).values({ id, interviewId: id }).onConflictDoNothing();
  const { name } = onlyRow(await db.select().from(users).where(eq(users.id, actor.id)));
  const guestSeats = isListed(details, actor) ? undefined : MAX_PEOPLE - 1 - panelOf(details).length;
  return { interviewId: id, personId: actor.id, name, guestSeats };
}

type Caller = Scope & { actor: Actor | null };

function meetingsOf(actor: Actor | null): SQL {
  if (!actor || actor.owesTwoStep) return sql`false`;
  const interviewing = may(actor, "admissions.review")
    ? and(eq(appointments.hostId, actor.id), visibleAppointments(actor))
    : undefined;
  return or(interviewing, ownCoaching(actor)) ?? sql`false`;
}

/** Whoever is signed in gives its id, and an applicant the token of their own page. Marking it must not put them out. */
export async function findSchoolInterview(scope: Caller, key: string): Promise<AppointmentRow & { isHost: boolean }> {
  const { db, actor, now } = scope;
  const isId = byId.safeParse({ id: key }).success;
  const theirs = isId
    ? and(eq(appointments.id, key), meetingsOf(actor))
    : and(forAdmission, rowsOfCase(appointments, await caseOfLink(scope, key)));
  const isOpen = and(
    isNull(appointments.sessionId),
    inArray(appointments.status, ["booked", "attended"]),
    gt(appointments.startsAt, new Date(+now - DAY_MS)),
  );
  const nearest = sql`abs(extract(epoch from ${appointments.startsAt} - ${now}::timestamptz))`;
  const row = found(await db.select().from(appointments).where(and(theirs, isOpen)).orderBy(nearest));
  return { ...row, isHost: isId && row.hostId === actor?.id };
}

export async function enterSchoolRoom(scope: Caller, key: string): Promise<Entrant> {
  const interview = await findSchoolInterview(scope, key);
  const [{ id, isHost, candidateId }, { applicant, host }] = [interview, await partiesOf(scope, interview)];
  await scope.db.insert(rooms).values({ id, appointmentId: id }).onConflictDoNothing();
  return {
    interviewId: id,
    ...(isHost && host ? { personId: host.id, name: host.name } : { personId: candidateId, name: applicant.name }),
  };
}
