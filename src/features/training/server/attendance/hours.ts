import type { SQL } from "drizzle-orm";
import { and, eq, isNull, lte, ne, or } from "drizzle-orm";
import type { Attendance, MarkedSession, Standards } from "~/features/training/attendance/rules";
import { attendanceOf, USUAL_STANDARDS } from "~/features/training/attendance/rules";
import type { Enrolment } from "~/features/training/server/enrolments";
import { attendanceMarks, cohortEvents, enrolments, programmeStandards } from "~/features/training/server/tables";
import { HOUR_MS } from "~/platform/durations";
import { candidateIdsOf, perCandidate } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
export async function readStandards({ db }: Scope): Promise<(programmeId: string) => Standards> {
  const stored = await db.select().from(programmeStandards);
  return (id) => stored.find(({ programmeId }) => programmeId === id)?.standards ?? USUAL_STANDARDS;
}

export const notCanceled: SQL = isNull(cohortEvents.canceledAt);

export type StandingMark = MarkedSession & { eventId: string; candidateId: string; cohortId: string };

/** In the order of their sessions. Somebody who is excused ahead of time has missed nothing yet. */
export async function readMarks({ db, now }: Scope, which: SQL | undefined): Promise<StandingMark[]> {
  const { eventId, candidateId, status, minutesMissed, replacedAt } = attendanceMarks;
  const { start, end, cohortId } = cohortEvents;
  const rows = await db
    .select({ eventId, candidateId, status, minutesMissed, start, end, cohortId })
    .from(attendanceMarks)
    .innerJoin(cohortEvents, eq(cohortEvents.id, eventId))
    .where(and(which, isNull(replacedAt), notCanceled, or(ne(status, "excused"), lte(start, now))))
    .orderBy(start, eventId);
  return rows.flatMap((row) => (row.status ? { ...row, status: row.status } : []));
}

/** An ending on an earlier day is stored as its noon, and a mark for that day's evening still counts. */
export function stillHad(
  { endedAt, status }: Pick<Enrolment, "endedAt" | "status">,
  { start }: { start: Date },
): boolean {
  return !endedAt || +endedAt + (status === "released" ? 0 : 12 * HOUR_MS) > +start;
}

/** Hours follow a move or a deferral. They start afresh after a seat that ended in any other way. */
function seatsBehind(seat: Enrolment, theirs: Enrolment[]): Enrolment[] {
  const earlier = theirs.filter(
    (one) =>
      one.id !== seat.id &&
      one.programmeId === seat.programmeId &&
      +one.enrolledAt <= +(seat.endedAt ?? Number.POSITIVE_INFINITY),
  );
  const goesOn = ({ status }: Enrolment): boolean => status === "released" || status === "deferred";
  const lastEnd = Math.max(0, ...earlier.flatMap((one) => (goesOn(one) || !one.endedAt ? [] : +one.endedAt)));
  return [seat, ...earlier.filter((one) => goesOn(one) && +one.enrolledAt >= lastEnd)];
}

/** The one reading of attendance, by enrolment. It has no entry for somebody without a mark. */
export async function readAttendance(
  scope: Scope,
  seats: { id: string; candidateId: string }[],
): Promise<Map<string, Attendance>> {
  const marks = await readMarks(scope, isAnyOf(attendanceMarks.candidateId, candidateIdsOf(seats)));
  if (marks.length === 0) return new Map();
  const [marksOf, standardsOf] = [perCandidate(marks), await readStandards(scope)];
  const seatsOf = perCandidate(
    await scope.db
      .select()
      .from(enrolments)
      .where(isAnyOf(enrolments.candidateId, candidateIdsOf(marks))),
  );
  return new Map(
    seats.flatMap(({ id, candidateId }) => {
      const seat = seatsOf(candidateId).find((one) => one.id === id);
      if (!seat) return [];
      const counted = seatsBehind(seat, seatsOf(candidateId));
      const own = marksOf(candidateId).filter((mark) =>
        counted.some((one) => one.cohortId === mark.cohortId && stillHad(one, mark)),
      );
      return own.length > 0 ? [[id, attendanceOf(own, standardsOf(seat.programmeId).excused)]] : [];
    }),
  );
}
