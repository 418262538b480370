import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { holdPeople } from "~/features/candidates/server/locks";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { givesWay, minutesOf } from "~/features/training/attendance/rules";
import type { SentMark } from "~/features/training/attendance/schemas";
import type { Enrolment } from "~/features/training/server/enrolments";
import type { EventRow } from "~/features/training/server/tables";
import { attendanceMarks, cohortEvents, enrolments } from "~/features/training/server/tables";
import { pickParts } from "~/platform/edits";
import { candidateIdsOf, groupedBy } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRows, isAnyOf } from "~/platform/server/database/bulk";
import { found } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import type { Say } from "~/platform/server/merging";
import { announce } from "~/platform/server/news";
import { dateIn } from "~/platform/time";
import { notCanceled, stillHad } from "./hours";

type MarkRow = typeof attendanceMarks.$inferSelect;

declare module "~/platform/server/events" {
  interface Events {
    /** Or taken back. By a register, and not by an import of the past. */
    absencesMarked: { event: EventRow; candidateIds: string[] };
  }
}

export interface ClassMember {
  candidateId: string;
  name: string;
  email: string | null;
  seats: Enrolment[];
}

/** Everybody who has had a seat in it, by name. */
export async function membersOf({ db }: Scope, cohortId: string): Promise<ClassMember[]> {
  const rows = await db
    .select({ seat: enrolments, name: candidateName, email: candidates.email })
    .from(enrolments)
    .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
    .where(and(eq(enrolments.cohortId, cohortId), isNull(candidates.erasedAt)))
    .orderBy(candidates.sortName, candidates.id);
  const members = new Map<string, ClassMember>();
  for (const { seat, ...person } of rows) {
    const { candidateId } = seat;
    members.set(candidateId, { candidateId, ...person, seats: [...(members.get(candidateId)?.seats ?? []), seat] });
  }
  return [...members.values()];
}

export const wasExpected = ({ seats }: ClassMember, event: EventRow): boolean =>
  seats.some((seat) => seat.enrolledAt < event.end && (!seat.endedAt || seat.endedAt > event.start));

/** A seat may have been entered late, so somebody who still has theirs can be marked for earlier days too. */
export const mayBeMarked = (member: ClassMember, event: EventRow): boolean =>
  wasExpected(member, event) || member.seats.some((seat) => seat.status !== "released" && stillHad(seat, event));

export function isToCome({ now }: Scope, { start }: EventRow, timeZone: string): boolean {
  return dateIn(start, timeZone) > dateIn(now, timeZone);
}

export function markRefusal(
  mark: SentMark,
  member: ClassMember | undefined,
  event: EventRow,
  toCome: boolean,
): string | undefined {
  if (!member || (mark.status && !mayBeMarked(member, event))) return "They were not in this cohort then.";
  if (toCome && mark.status && mark.status !== "excused") return "Its day has not come, so people can only be excused.";
  return mark.status === "late" && (mark.minutesMissed ?? 0) > minutesOf(event)
    ? `The session has only ${minutesOf(event)} minutes.`
    : undefined;
}

export function currentMarks({ db }: Scope, eventId: string): Promise<MarkRow[]> {
  return db
    .select()
    .from(attendanceMarks)
    .where(and(eq(attendanceMarks.eventId, eventId), isNull(attendanceMarks.replacedAt)));
}

/** Only being late has minutes. They stay where a mark is sent without any by somebody who has not seen them. */
export function asStored(mark: SentMark, stored: MarkRow | undefined): Pick<MarkRow, "status" | "minutesMissed"> {
  const unseen = mark.was !== undefined && mark.was !== "late" && !mark.tried?.includes("late");
  const keeps = stored?.status === "late" && (mark.minutesMissed === undefined || (unseen && !mark.minutesMissed));
  const minutes = keeps ? stored.minutesMissed : mark.minutesMissed;
  return { status: mark.status, minutesMissed: (mark.status === "late" && minutes) || null };
}

/** The one way to write marks, which must have passed `markRefusal`. Returns those whose mark gave way to somebody else's. */
export async function recordMarks(
  scope: TransactionScope,
  event: EventRow,
  marks: SentMark[],
  { via, markedBy }: Pick<MarkRow, "via" | "markedBy">,
): Promise<string[]> {
  const { db, now } = scope;
  await holdPeople(scope, candidateIdsOf(marks));
  found(
    await db
      .select()
      .from(cohortEvents)
      .where(and(eq(cohortEvents.id, event.id), notCanceled))
      .for("key share"),
  );
  const stored = new Map((await currentMarks(scope, event.id)).map((row) => [row.candidateId, row]));
  const [fresh, overruled]: [(typeof attendanceMarks.$inferInsert)[], string[]] = [[], []];
  for (const mark of new Map(marks.map((one) => [one.candidateId, one])).values()) {
    const [{ candidateId }, before] = [mark, stored.get(mark.candidateId)];
    const after = asStored(mark, before);
    if (givesWay(mark, before)) overruled.push(candidateId);
    else if (after.status !== (before?.status ?? null) || after.minutesMissed !== (before?.minutesMissed ?? null))
      fresh.push({ eventId: event.id, candidateId, ...after, via, markedBy, markedAt: now, corrects: before?.id });
  }
  await db
    .update(attendanceMarks)
    .set({ replacedAt: now })
    .where(
      and(
        eq(attendanceMarks.eventId, event.id),
        isNull(attendanceMarks.replacedAt),
        isAnyOf(attendanceMarks.candidateId, candidateIdsOf(fresh)),
      ),
    );
  await insertRows(db, attendanceMarks, fresh);
  const session = { sessionId: event.id, cohortId: event.cohortId };
  await announce(
    scope,
    "attendance.recorded",
    fresh.map(({ candidateId }) => ({ candidateId, ...session })),
  );
  const candidateIds = candidateIdsOf(
    fresh.filter(({ status, candidateId }) => [status, stored.get(candidateId)?.status].includes("absent")),
  );
  if (via === "register" && candidateIds.length > 0) await publish(scope, "absencesMarked", { event, candidateIds });
  return overruled;
}

/** Where both records are marked for a session, the person was there if either was. It is kept as a correction of the other. */
export const keepBetterMarks: Say = async ({ db, now }, { kept, other }) => {
  const { candidateId, replacedAt, status, minutesMissed, id } = attendanceMarks;
  const rows = await db
    .select()
    .from(attendanceMarks)
    .where(and(inArray(candidateId, [kept.id, other.id]), isNull(replacedAt)))
    .orderBy(
      sql`array_position(array['present', 'late', 'excused', 'absent'], ${status})`,
      sql`coalesce(${minutesMissed}, 0)`,
    );
  const marksOf = groupedBy(rows, ({ eventId }) => eventId);
  for (const eventId of new Set(rows.map((row) => row.eventId))) {
    const [better, worse] = marksOf(eventId);
    if (!better || !worse) continue;
    const isSame = better.status === worse.status && better.minutesMissed === worse.minutesMissed;
    await db
      .update(attendanceMarks)
      .set({ replacedAt: now })
      .where(inArray(id, isSame ? [worse.id] : [better.id, worse.id]));
    if (!isSame)
      await db.insert(attendanceMarks).values({
        eventId,
        candidateId: kept.id,
        ...pickParts(better, "status", "minutesMissed"),
        via: "merge",
        markedAt: now,
        corrects: worse.id,
      });
  }
  return [];
};
