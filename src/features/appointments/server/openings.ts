import type { SQL } from "drizzle-orm";
import { and, eq, getTableColumns, gt, isNull, lt, or, sql } from "drizzle-orm";
import type { CaseKey } from "~/features/admissions/server/case-key";
import { staffOfStep } from "~/features/admissions/server/steps/plans";
import type { Step } from "~/features/admissions/steps/plan-schemas";
import { busyTimes } from "~/features/interviews/server/busy";
import { attendances } from "~/features/interviews/server/tables";
import { freeSlots } from "~/features/interviews/slots";
import { idsOf } from "~/platform/grouping";
import type { Period } from "~/platform/periods";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Asked } from "~/platform/server/events";
import type { SessionRow } from "./tables";
import { appointments, infoSessions, publishedHours } from "./tables";
// What can be booked.

export interface Opening extends Period {
  hostId: string;
  place: string | null;
}

type HoursRow = typeof publishedHours.$inferSelect;

export const placesTaken: SQL<number> = sql`(select count(*)::int from ${appointments} taken
  where taken.session_id = ${infoSessions}.id and taken.status <> 'canceled')`;

const toCome = (now: Date): SQL | undefined => and(isNull(infoSessions.canceledAt), gt(infoSessions.startsAt, now));

/** Sessions are not among `attendances`, since their people share them. */
async function busyWith(scope: Scope, personId: string, exceptId: string | null): Promise<Period[]> {
  const attended = sql`${infoSessions.id} in (select session_id from ${appointments}
    where candidate_id = ${personId} and status = 'booked' and id is distinct from ${exceptId}::uuid)`;
  const sessions = await scope.db
    .select({ start: infoSessions.startsAt, end: infoSessions.endsAt })
    .from(infoSessions)
    .where(and(toCome(scope.now), or(eq(infoSessions.hostId, personId), attended)));
  return [...sessions, ...(await busyTimes(scope, [personId], exceptId))];
}

export async function hostsFor(scope: Scope, key: CaseKey, step: Step): Promise<HoursRow[]> {
  return scope.db
    .select()
    .from(publishedHours)
    .where(
      and(
        eq(publishedHours.purpose, "admission"),
        isAnyOf(publishedHours.hostId, idsOf(await staffOfStep(scope, key, step))),
      ),
    );
}

/** Each time once for everybody who is free then, the least booked first. `exceptId` is the booking that would move. */
export async function openingsIn(
  scope: Scope,
  hosts: HoursRow[],
  {
    candidateId,
    minutes,
    exceptId,
    offeredAt,
  }: { candidateId: string; minutes: number; exceptId: string | null; offeredAt: Date },
): Promise<Opening[]> {
  const { db, now } = scope;
  const own = await busyWith(scope, candidateId, exceptId);
  const byLoad: [number, Opening[]][] = [];
  for (const { hostId, weekly, daysOff, timeZone } of hosts) {
    const busy = [...own, ...(await busyWith(scope, hostId, exceptId))];
    const offer = { skippedDates: daysOff, timeZone, durationMinutes: minutes, offeredAt };
    byLoad.push([
      await db.$count(attendances, and(eq(attendances.personId, hostId), gt(attendances.start, now))),
      weekly.flatMap(({ place = null, ...hours }) =>
        freeSlots({ ...hours, ...offer }, busy, now).map((slot) => ({ ...slot, hostId, place })),
      ),
    ]);
  }
  return byLoad.sort(([a], [b]) => a - b).flatMap(([, openings]) => openings);
}

export async function openingsFor(
  scope: Scope,
  key: CaseKey,
  step: Step,
  exceptId: string | null,
  offeredAt: Date = scope.now,
): Promise<Opening[]> {
  return openingsIn(scope, await hostsFor(scope, key, step), {
    candidateId: key.candidateId,
    minutes: step.minutes,
    exceptId,
    offeredAt,
  });
}

export function startsOf(openings: Opening[]): Date[] {
  return [...new Set(openings.map(({ start }) => +start))].sort((a, b) => a - b).map((time) => new Date(time));
}

export async function sessionsFor(
  { db, now }: Scope,
  { programmeId }: CaseKey,
): Promise<(SessionRow & { free: number })[]> {
  return db
    .select({ ...getTableColumns(infoSessions), free: sql<number>`${infoSessions.seats} - ${placesTaken}` })
    .from(infoSessions)
    .where(
      and(
        toCome(now),
        or(isNull(infoSessions.programmeId), eq(infoSessions.programmeId, programmeId)),
        lt(placesTaken, infoSessions.seats),
      ),
    )
    .orderBy(infoSessions.startsAt, infoSessions.id);
}

export async function canBook(scope: Scope, { step, ...key }: Asked<"canBook">): Promise<boolean> {
  if (step.kind === "session") return (await sessionsFor(scope, key)).length > 0;
  return step.kind !== "interview" || (await openingsFor(scope, key, step, null)).length > 0;
}
