import type { SQL } from "drizzle-orm";
import { and, asc, eq, getTableColumns, isNull, ne, sql } from "drizzle-orm";
import { journeyWithin, personWithin } from "~/features/accounts/server/reach";
import { users } from "~/features/accounts/server/tables";
import { UNDERWAY } from "~/features/admissions/case-rules";
import { rowsOfCase } from "~/features/admissions/server/case-key";
import { lockCase } from "~/features/admissions/server/status-link";
import { noteStep } from "~/features/admissions/server/steps/case-steps";
import { reopenStep } from "~/features/admissions/server/steps/work";
import { admissionCases } from "~/features/admissions/server/tables";
import type { Appointment } from "~/features/appointments/schemas";
import { appointment, appointmentQuery, markInput } from "~/features/appointments/schemas";
import { candidates } from "~/features/candidates/server/tables";
import { programmes } from "~/features/school/server/tables";
import { HOUR_MS } from "~/platform/durations";
import { byId, DONE, done } from "~/platform/fields";
import type { List, ListQuery } from "~/platform/lists";
import { listOf } from "~/platform/lists";
import { fullName } from "~/platform/names";
import { may } from "~/platform/permissions";
import type { Actor, ActorScope } from "~/platform/server/context";
import { fetchPage, matchesFolded } from "~/platform/server/database/listing";
import { updateRow } from "~/platform/server/database/rows";
import { conflict, found } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { formatInstant } from "~/platform/time";
import { endAppointment, saveAppointment } from "./changes";
import { appointments, forAdmission, forCoaching } from "./tables";
// Interviews and places as staff see and mark them.

/** Those who decide see all within their reach, and others their own. */
export function visibleAppointments(actor: Actor): SQL | undefined {
  const { candidateId, programmeId, hostId } = appointments;
  return and(
    forAdmission,
    journeyWithin(actor, candidateId, programmeId),
    may(actor, "admissions.decide") ? undefined : eq(hostId, actor.id),
  );
}

async function findAppointments(
  scope: ActorScope,
  which: SQL | undefined,
  paging: ListQuery,
): Promise<List<Appointment>> {
  const { db, actor, now } = scope;
  const { first, last } = candidates;
  const select = () =>
    db
      .select({
        ...getTableColumns(appointments),
        first,
        last,
        course: programmes.code,
        courseName: sql<string>`${programmes.name}`.as("course_name"),
        host: users.name,
      })
      .from(appointments)
      .innerJoin(candidates, eq(candidates.id, appointments.candidateId))
      .innerJoin(programmes, eq(programmes.id, appointments.programmeId))
      .leftJoin(users, eq(users.id, appointments.hostId))
      .where(and(which, visibleAppointments(actor), matchesFolded(candidates.searchText, paging.q)))
      .$dynamic();
  const page = await fetchPage(db, select, [asc(appointments.startsAt), asc(last), asc(appointments.id)], paging);
  return {
    ...page,
    items: page.items.map((row) => ({
      ...row,
      name: fullName(row),
      own: row.hostId === actor.id,
      begun: row.startsAt <= now,
    })),
  };
}

export const listAppointments = procedure({
  access: ["admissions.review"],
  route: "GET /appointments",
  summary: "List applicants' interviews and places in sessions, the earliest first",
})
  .input(appointmentQuery)
  .output(listOf(appointment))
  .handler(({ input, context }) => {
    const which = and(
      input.candidateId ? eq(appointments.candidateId, input.candidateId) : ne(appointments.status, "canceled"),
      input.sessionId ? eq(appointments.sessionId, input.sessionId) : undefined,
      input.interviews ? isNull(appointments.sessionId) : undefined,
      input.own ? eq(appointments.hostId, context.actor.id) : undefined,
      input.open ? eq(appointments.status, "booked") : undefined,
    );
    return findAppointments(context, which, input);
  });

export const getAppointment = procedure({
  access: ["admissions.review"],
  route: "GET /appointments/{id}",
  summary: "Read an applicant's interview or place",
})
  .input(byId)
  .output(appointment)
  .handler(async ({ input, context }) =>
    found((await findAppointments(context, eq(appointments.id, input.id), { page: 1, pageSize: 2 })).items),
  );

/** An interviewer may be early. */
const EARLY_MS = HOUR_MS;

export const markAppointment = procedure({
  access: ["admissions.review"],
  route: "PUT /appointments/{id}",
  summary: "Say whether an applicant came, which finishes the step or asks them to book again; or cancel",
  audit: "appointment.marked",
})
  .input(markInput)
  .output(done)
  .handler(async ({ input: { id, status, note }, context }) => {
    const { db, now, actor } = context;
    const read = async () =>
      found(
        await db
          .select()
          .from(appointments)
          .where(and(eq(appointments.id, id), visibleAppointments(actor))),
      );
    const locked = await lockCase(context, async () =>
      found(
        await db
          .select()
          .from(admissionCases)
          .where(rowsOfCase(admissionCases, await read())),
      ),
    );
    const [{ standing }, before] = [locked, await read()];
    context.about({ candidateId: before.candidateId, targetId: id });
    const row = { ...before, note: note ?? before.note };
    if (before.status === status) {
      await updateRow(db, appointments, id, { note: row.note });
      return DONE;
    }
    if (before.status === "canceled") throw conflict("It has been canceled meanwhile.");
    if (status === "canceled" && before.status !== "booked") throw conflict("It has been marked meanwhile.");
    if (status !== "canceled" && +before.startsAt > +now + (status === "attended" ? EARLY_MS : 0))
      throw conflict(
        `It is on ${formatInstant(before.startsAt, (await readSettings(db)).timeZone)}, which is still to come.`,
      );
    const isUnderway = UNDERWAY.includes(standing.state) && before.bookedAt > (standing.triedFrom ?? new Date(0));
    if (before.status === "attended" && isUnderway) await reopenStep(context, standing, before.stepId, "done");
    if (status === "canceled" || (status === "no_show" && isUnderway))
      await endAppointment(context, row, status, isUnderway);
    else await saveAppointment(context, { ...row, status, endedAt: now });
    await noteStep(context, locked);
    return DONE;
  });

/** A coach's meeting is open to the two of them. */
export function ownCoaching(actor: Actor): SQL | undefined {
  if (actor.role === "student" && actor.candidateId)
    return and(forCoaching, eq(appointments.candidateId, actor.candidateId));
  return may(actor, "notes.coaching")
    ? and(forCoaching, eq(appointments.hostId, actor.id), personWithin(actor, appointments.candidateId))
    : undefined;
}
