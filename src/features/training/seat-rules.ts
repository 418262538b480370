import type { SeatStatus } from "~/features/candidates/stages";
import type { CurrentSeat } from "~/features/candidates/standing";
import { leftSeatAt } from "~/features/candidates/standing";
import { dateIn, formatDate } from "~/platform/time";
import type { ENDINGS } from "./labels";
import { ENROLMENT_STATUSES, SEATLESS_STATUSES } from "./labels";

interface Seat {
  cohortId: string;
  programmeId: string;
  status: SeatStatus | "released";
}

interface Cohort {
  id: string;
  programmeId: string;
  name: string;
  startsOn: string;
}

export function fillsSeat({ status }: Pick<Seat, "status">): boolean {
  return SEATLESS_STATUSES.every((seatless) => seatless !== status);
}

/** Why somebody with these other enrolments cannot have one of this status in a cohort with so many seats free. @english */
export function seatRefusal(
  cohort: Cohort,
  free: number,
  theirs: Seat[],
  status: SeatStatus = "enrolled",
): string | undefined {
  const fills = fillsSeat({ status });
  if (fills && theirs.some((seat) => seat.cohortId === cohort.id && fillsSeat(seat)))
    return `They already have a seat in ${cohort.name}.`;
  if (theirs.some((seat) => seat.programmeId === cohort.programmeId && seat.status === "enrolled")) {
    return "They are enrolled in another cohort of this program.";
  }
  return fills && free <= 0 ? `${cohort.name} is full.` : undefined;
}

export function endingRefusal(
  seat: Pick<Seat, "status"> & { enrolledAt: Date },
  cohort: Cohort,
  { status, at }: { status: keyof typeof ENDINGS; at: Date },
  timeZone: string,
): string | undefined {
  if (seat.status === "released") return "They no longer have this seat.";
  if (seat.status !== "enrolled") return `They are already on record as ${ENROLMENT_STATUSES[seat.status]}.`;
  const day = dateIn(at, timeZone);
  if (day >= cohort.startsOn) return undefined;
  if (status === "graduated" || status === "not_completed")
    return `The cohort begins on ${formatDate(cohort.startsOn)}.`;
  return day < dateIn(seat.enrolledAt, timeZone) ? "They were not yet enrolled on that day." : undefined;
}

/** Which of one programme's enrolments `currentSeatId` will choose once they are stored. */
export function currentAmong<Row extends CurrentSeat>(seats: Row[]): Row | undefined {
  const rank = ({ status }: Row): number => ["graduated", "enrolled"].indexOf(status);
  return seats.toSorted(
    (a, b) => rank(b) - rank(a) || +leftSeatAt(b) - +leftSeatAt(a) || +b.enrolledAt - +a.enrolledAt,
  )[0];
}
