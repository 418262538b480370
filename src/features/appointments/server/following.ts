import { and, eq, gt, isNull } from "drizzle-orm";
import { UNDERWAY } from "~/features/admissions/case-rules";
import { findCase } from "~/features/admissions/server/case-key";
import { readPlan, staffFor } from "~/features/admissions/server/steps/plans";
import { visitTo, workOf } from "~/features/admissions/server/steps/work";
import { requestSyncs } from "~/features/calendars/server/sync";
import { holdPeople } from "~/features/candidates/server/locks";
import { DAYS_OF_NOTICE } from "~/features/interviews/offered-days";
import { lockCalendars } from "~/features/interviews/server/busy";
import { DAY_MS } from "~/platform/durations";
import { idsOf } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { preparedForIds } from "~/platform/server/database/prepared";
import type { Asked, Events } from "~/platform/server/events";
import type { Job } from "~/platform/server/jobs/job";
import type { Person } from "~/platform/server/person-rows";
import { endAppointment, rearrange } from "./changes";
import { mailHost } from "./mail";
import { hostsFor, openingsFor } from "./openings";
import type { AppointmentRow } from "./tables";
import { appointments, forAdmission } from "./tables";

// Nobody is left with an appointment that leads nowhere.

const bookedAmong = preparedForIds((db, among) =>
  db
    .select()
    .from(appointments)
    .where(and(forAdmission, among(appointments.candidateId), eq(appointments.status, "booked")))
    .orderBy(appointments.startsAt, appointments.id),
);

export function stepMeetings({ db }: Scope, { candidateIds }: Asked<"stepMeetings">): Promise<AppointmentRow[]> {
  return db
    .select()
    .from(appointments)
    .where(and(forAdmission, isAnyOf(appointments.candidateId, candidateIds)))
    .orderBy(appointments.startsAt, appointments.id);
}

async function stillMatters(scope: Scope, row: AppointmentRow): Promise<boolean> {
  const standing = await findCase(scope, row);
  // Somebody who was admitted early may still want to hear about the school.
  if (row.sessionId && (standing?.state === "admitted" || standing?.state === "reserved")) return true;
  if (!standing || !UNDERWAY.includes(standing.state) || row.bookedAt <= (standing.triedFrom ?? new Date(0)))
    return false;
  const { steps } = await readPlan(scope, row.programmeId);
  return idsOf(steps).includes(row.stepId) && !visitTo((await workOf(scope, standing)).visits, row.stepId)?.passedAt;
}

/** After a decision, a skipped or removed step, or a merge that left two for one step. */
export async function followCases(scope: TransactionScope, { ids }: Events["peopleChanged"]): Promise<void> {
  const seen = new Set<string>();
  for (const row of await bookedAmong(scope.db, ids)) {
    const key = `${row.candidateId} ${row.programmeId} ${row.stepId}`;
    if (row.startsAt <= scope.now) continue;
    if (seen.has(key) || !(await stillMatters(scope, row))) await endAppointment(scope, row, "canceled", false);
    seen.add(key);
  }
}

async function findAnotherHost(scope: TransactionScope, id: string, candidateId: string): Promise<void> {
  await holdPeople(scope, [candidateId]);
  const [row] = await scope.db
    .select()
    .from(appointments)
    .where(and(eq(appointments.id, id), eq(appointments.candidateId, candidateId)));
  if (row?.status !== "booked" || (row.hostId && (await staffFor(scope, row, [row.hostId])).length > 0)) return;
  const step = (await readPlan(scope, row.programmeId)).steps.find((one) => one.id === row.stepId);
  if (!step) return;
  await lockCalendars(
    scope,
    (await hostsFor(scope, row, step)).map(({ hostId }) => hostId),
  );
  // The notice that a new booking needs does not apply.
  const opening = (
    await openingsFor(scope, row, step, id, new Date(+row.startsAt - (DAYS_OF_NOTICE + 2) * DAY_MS))
  ).find(({ start }) => +start === +row.startsAt);
  if (opening) await rearrange(scope, row, { hostId: opening.hostId, place: opening.place, endsAt: opening.end });
  else await endAppointment(scope, row, "canceled", true);
}

/** An interview whose host has left, or may no longer hold it, goes to a colleague who is free then, or is booked anew. */
export async function tendHosts(outer: Scope): Promise<void> {
  const toCome = and(
    forAdmission,
    eq(appointments.status, "booked"),
    isNull(appointments.sessionId),
    gt(appointments.startsAt, outer.now),
  );
  for (const { id, candidateId } of await outer.db.select().from(appointments).where(toCome))
    await inTransaction(outer, (scope) => findAnotherHost(scope, id, candidateId));
}

export const tendHostsJob: Job = {
  name: "tend-hosts",
  label: "Passing on a leaver's admission interviews",
  run: tendHosts,
};

export async function tellHostsOfErasure(scope: Scope, { candidateId }: Person): Promise<void> {
  const theirs = await scope.db.select().from(appointments).where(eq(appointments.candidateId, candidateId));
  await requestSyncs(scope, idsOf(theirs));
  for (const row of theirs.filter(({ status, startsAt }) => status === "booked" && startsAt > scope.now))
    await mailHost(scope, { ...row, status: "canceled", sequence: row.sequence + 1 }, "canceled", true);
}
