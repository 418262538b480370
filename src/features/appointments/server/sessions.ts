import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { SQL } from "drizzle-orm";
import { and, eq, getTableColumns, gt, isNull, ne, or, sql } from "drizzle-orm";
import { holds, OUT_OF_REACH, programmeWithin } from "~/features/accounts/server/reach";
import { users } from "~/features/accounts/server/tables";
import { findCase } from "~/features/admissions/server/case-key";
import { infoSession, sessionInput } from "~/features/appointments/schemas";
import { sessionParts } from "~/features/appointments/session-parts";
import { requestSyncs } from "~/features/calendars/server/sync";
import { asOneChange } from "~/features/candidates/server/life/changes";
import { holdPeople } from "~/features/candidates/server/locks";
import { findProgramme, programmeById } from "~/features/school/server/programmes";
import { programmes } from "~/features/school/server/tables";
import { DAY_MS } from "~/platform/durations";
import { byId, DONE, done } from "~/platform/fields";
import { candidateIdsOf } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import type { Actor, ActorScope, TransactionScope } from "~/platform/server/context";
import { updateRow, upsertRow } from "~/platform/server/database/rows";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict, forbidden, invalid, notFound } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { instantAt } from "~/platform/zoned-time";
import { asArranged, endAppointment, rearrange } from "./changes";
import { placesTaken } from "./openings";
import type { AppointmentRow, SessionRow } from "./tables";
import { appointments, infoSessions } from "./tables";

/** One for every programme is within anybody's sight, and only its host's or the whole school's to change. */
const sessionWithin = (actor: Actor): SQL | undefined =>
  or(isNull(infoSessions.programmeId), programmeWithin(actor, infoSessions.programmeId));

export const listSessions = procedure({
  access: ["admissions.review"],
  route: "GET /information-sessions",
  summary: "List the information sessions that are to come, or of the last week, or have people still to be marked",
})
  .output(listOf(infoSession))
  .handler(async ({ context: { db, now, actor } }) => {
    const unmarked = sql`exists (select from ${appointments} a where a.session_id = ${infoSessions.id} and a.status = 'booked')`;
    const items = await db
      .select({
        ...getTableColumns(infoSessions),
        taken: placesTaken,
        course: programmes.code,
        courseName: programmes.name,
        host: users.name,
      })
      .from(infoSessions)
      .leftJoin(programmes, eq(programmes.id, infoSessions.programmeId))
      .leftJoin(users, eq(users.id, infoSessions.hostId))
      .where(
        and(
          sessionWithin(actor),
          isNull(infoSessions.canceledAt),
          or(gt(infoSessions.endsAt, new Date(+now - 7 * DAY_MS)), unmarked),
        ),
      )
      .orderBy(infoSessions.startsAt, infoSessions.id);
    return { items, total: items.length };
  });

/** With those who are booked into it. */
async function lockSession(
  scope: TransactionScope & ActorScope,
  id: string,
): Promise<[SessionRow | undefined, AppointmentRow[]]> {
  const { db, actor } = scope;
  const booked = () =>
    db
      .select()
      .from(appointments)
      .where(and(eq(appointments.sessionId, id), eq(appointments.status, "booked")));
  await holdPeople(scope, candidateIdsOf(await booked()));
  const [session] = await db.select().from(infoSessions).where(eq(infoSessions.id, id)).for("no key update");
  if (
    session &&
    actor.limits &&
    session.hostId !== actor.id &&
    !(session.programmeId && (await holds(scope, programmeWithin(actor, session.programmeId))))
  )
    throw forbidden(OUT_OF_REACH);
  await holdPeople(scope, candidateIdsOf(await booked()));
  return [session, await booked()];
}

export const saveSession = procedure({
  access: ["admissions.decide"],
  route: "POST /information-sessions",
  summary: "Add an information session, or change one; those who have a place are told",
  audit: "information_session.saved",
})
  .input(sessionInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { db, now, actor } = context;
    const { id = randomUUID() } = input;
    context.about({ targetId: id });
    await lockForEdit(context, `session ${id}`);
    const [[stored, booked], { timeZone }] = [await lockSession(context, id), await readSettings(db)];
    if (stored?.canceledAt) throw conflict("It has been canceled meanwhile.");
    const course = stored?.programmeId ? (await programmeById(context, stored.programmeId)).code : null;
    const sent = mergeEdit(input, stored && sessionParts({ ...stored, course }, timeZone), {
      course: "program",
      startTime: "beginning",
      endTime: "end",
    });
    const programmeId = sent.course ? (await findProgramme(context, sent.course)).id : null;
    if (actor.limits && !(programmeId && (await holds(context, programmeWithin(actor, programmeId)))))
      throw forbidden(OUT_OF_REACH, "course");
    if (programmeId && booked.some((row) => row.programmeId !== programmeId))
      throw conflict("Applicants to another program have places in it.", "course");
    const [startsAt, endsAt] = [
      instantAt(sent.date, sent.startTime, timeZone),
      instantAt(sent.date, sent.endTime, timeZone),
    ];
    if (startsAt <= now && +startsAt !== stored?.startsAt.getTime())
      throw invalid("date", "Please choose a time that is still to come.");
    if (endsAt <= startsAt) throw invalid("endTime", "It must end after it begins.");
    const taken = await db.$count(
      appointments,
      and(eq(appointments.sessionId, id), ne(appointments.status, "canceled")),
    );
    if (sent.seats < taken) throw conflict(`${taken} places are taken.`, "seats");
    const session = {
      ...{ id, programmeId, startsAt, endsAt, seats: sent.seats, place: sent.place, canceledAt: null },
      ...{ hostId: stored ? stored.hostId : actor.id, sequence: stored ? stored.sequence + 1 : 0 },
    };
    await upsertRow(db, infoSessions, [infoSessions.id], session);
    await requestSyncs(context, [id], [actor.id]);
    if (stored && startsAt > now && !isDeepStrictEqual(asArranged(stored), asArranged(session)))
      await asOneChange(context, async () => {
        for (const row of booked) await rearrange(context, row, { ...asArranged(session), bookedAt: now });
      });
    return { id };
  });

export const cancelSession = procedure({
  access: ["admissions.decide"],
  route: "DELETE /information-sessions/{id}",
  summary: "Cancel an information session; those who have a place are asked to pick another",
  audit: "information_session.canceled",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    context.about({ targetId: id });
    const [session, booked] = await lockSession(context, id);
    if (!session) throw notFound();
    if (session.canceledAt) return DONE;
    await updateRow(context.db, infoSessions, id, { canceledAt: context.now, sequence: session.sequence + 1 });
    await requestSyncs(context, [id]);
    await asOneChange(context, async () => {
      for (const row of booked)
        await endAppointment(context, row, "canceled", (await findCase(context, row))?.stepId === row.stepId);
    });
    return DONE;
  });
