import type { SQL } from "drizzle-orm";
import { and, eq, getTableColumns, gt, sql } from "drizzle-orm";
import { holdOffLeavings } from "~/features/accounts/server/deactivation";
import type { Colleague } from "~/features/accounts/server/staff";
import { users } from "~/features/accounts/server/tables";
import { ownCoaching } from "~/features/appointments/server/appointments";
import { bookOrMove, endAppointment } from "~/features/appointments/server/changes";
import { hoursOfHost } from "~/features/appointments/server/hours";
import type { Opening } from "~/features/appointments/server/openings";
import { openingsIn, startsOf } from "~/features/appointments/server/openings";
import type { AppointmentRow } from "~/features/appointments/server/tables";
import { appointments, forCoaching, publishedHours } from "~/features/appointments/server/tables";
import { holdPeople, lockCandidate, ownCandidate } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { COACHING_MINUTES } from "~/features/coaching/labels";
import type { CoachTime } from "~/features/coaching/schemas";
import { coachChoices, coachTime, coachTimeInput } from "~/features/coaching/schemas";
import { DAYS_OF_NOTICE } from "~/features/interviews/offered-days";
import { CHANGES, slotTaken } from "~/features/interviews/server/book";
import { lockCalendars } from "~/features/interviews/server/busy";
import { DAY_MS } from "~/platform/durations";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { t } from "~/platform/macros";
import type { ActorScope, Scope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { conflict, found } from "~/platform/server/errors";
import type { Job } from "~/platform/server/jobs/job";
import { procedure } from "~/platform/server/procedure";
import { enforceLimit } from "~/platform/server/rate-limit";
import { coachOf } from "./coaches";

// Students book their coach with the scheduler that applicants have.

const isComing = (now: Date): SQL | undefined =>
  and(forCoaching, eq(appointments.status, "booked"), gt(appointments.endsAt, now));

async function readTimes({ db, now, actor }: ActorScope): Promise<(AppointmentRow & CoachTime)[]> {
  const rows = await db
    .select({ ...getTableColumns(appointments), name: candidateName, host: users.name })
    .from(appointments)
    .innerJoin(candidates, eq(candidates.id, appointments.candidateId))
    .leftJoin(users, eq(users.id, appointments.hostId))
    .where(and(isComing(now), ownCoaching(actor) ?? sql`false`))
    .orderBy(appointments.startsAt);
  return rows.map((row) => ({ ...row, changeable: row.startsAt > now }));
}

/** From the next day on: somebody who is slipping should not have to give the notice that an interview takes. */
async function openingsWith(
  scope: Scope,
  coach: Colleague | undefined,
  candidateId: string,
  own: AppointmentRow | undefined,
): Promise<Opening[]> {
  if (!coach || (own && own.startsAt <= scope.now)) return [];
  const hours = await scope.db.select().from(publishedHours).where(hoursOfHost(coach.id, "coaching"));
  const offeredAt = new Date(+scope.now - (DAYS_OF_NOTICE - 1) * DAY_MS);
  return openingsIn(scope, hours, { candidateId, minutes: COACHING_MINUTES, exceptId: own?.id ?? null, offeredAt });
}

const asRow = ({ name: _, host: __, changeable: ___, ...row }: AppointmentRow & CoachTime): AppointmentRow => row;

export const getOwnCoach = procedure({
  access: ["student"],
  route: "GET /me/coach",
  summary: "See who one's coach is, one's time with them, and their free times",
})
  .output(coachChoices)
  .handler(async ({ context }) => {
    const person = found(await context.db.select().from(candidates).where(ownCandidate(context.actor)));
    const [coach, [booked]] = [await coachOf(context, person), await readTimes(context)];
    const slots = startsOf(await openingsWith(context, coach, person.id, booked));
    return {
      coach: coach ?? null,
      booked: booked ?? null,
      slots: slots.filter((start) => +start !== booked?.startsAt.getTime()),
    };
  });

export const bookCoach = procedure({
  access: ["student"],
  route: "PUT /me/coach/time",
  summary: "Book time with one's coach, or move it; 409 with the fresh slots when the time is taken",
  audit: "coaching.booked",
})
  .input(coachTimeInput)
  .output(done)
  .handler(async ({ input, context }) => {
    await holdOffLeavings(context);
    const person = await lockCandidate(context, ownCandidate(context.actor));
    const [{ id: candidateId, programmeId }, wanted] = [person, Date.parse(input.start)];
    context.about({ candidateId });
    const [coach, [own]] = [await coachOf(context, person), (await readTimes(context)).map(asRow)];
    if (own?.startsAt.getTime() === wanted) return DONE;
    await lockCalendars(context, [candidateId, coach?.id ?? []].flat());
    const openings = await openingsWith(context, coach, candidateId, own);
    const opening = openings.find(({ start }) => +start === wanted);
    if (!opening) throw slotTaken(startsOf(openings));
    await enforceLimit(context, CHANGES, candidateId);
    const { start: startsAt, end: endsAt, hostId, place } = opening;
    await bookOrMove(
      context,
      own,
      { candidateId, programmeId, purpose: "coaching", stepId: "", sessionId: null, startsAt, endsAt, hostId, place },
      input.timeZone,
    );
    return DONE;
  });

export const listCoachTimes = procedure({
  access: ["notes.coaching"],
  route: "GET /coaching-times",
  summary: "List the times that students have booked with one",
})
  .output(listOf(coachTime))
  .handler(async ({ context }) => {
    const items = await readTimes(context);
    return { items, total: items.length };
  });

export const cancelCoachTime = procedure({
  access: ["student", "notes.coaching"],
  route: "DELETE /coaching-times/{id}",
  summary: "Cancel one's time with a coach or a student. Both are told",
  audit: "coaching.canceled",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    const read = async () =>
      found(
        await context.db
          .select()
          .from(appointments)
          .where(and(eq(appointments.id, input.id), ownCoaching(context.actor) ?? sql`false`)),
      );
    await holdPeople(context, [(await read()).candidateId]);
    const row = await read();
    context.about({ candidateId: row.candidateId, targetId: row.id });
    if (row.status !== "booked") return DONE;
    if (row.startsAt <= context.now) throw conflict(t`This can no longer be done here. Please contact the school.`);
    await endAppointment(context, row, "canceled", false);
    return DONE;
  });

/** Time with somebody who has left, or may no longer coach that student, is canceled. */
export async function tendCoaches(outer: Scope): Promise<void> {
  const toCome = and(isComing(outer.now), gt(appointments.startsAt, outer.now));
  for (const { id, candidateId } of await outer.db.select().from(appointments).where(toCome))
    await inTransaction(outer, async (scope) => {
      await holdPeople(scope, [candidateId]);
      const [row] = await scope.db
        .select()
        .from(appointments)
        .where(and(toCome, eq(appointments.id, id), eq(appointments.candidateId, candidateId)));
      if (row && !(await coachOf(scope, { id: candidateId, ownerId: row.hostId })))
        await endAppointment(scope, row, "canceled", false);
    });
}

export const tendCoachesJob: Job = {
  name: "tend-coaches",
  label: "Canceling time with a coach who has left",
  run: tendCoaches,
};
