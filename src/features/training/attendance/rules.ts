import { MINUTE_MS } from "~/platform/durations";
import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";
// How marks become clock hours.

export const MARKS = worded({ present: msg`Present`, late: msg`Late`, excused: msg`Excused`, absent: msg`Absent` });

export type Mark = keyof typeof MARKS;

/** @english */
export const EXCUSED_HOURS = {
  left_out: "Are left out",
  missed: "Count as missed",
  attended: "Count as attended",
} as const;

export interface Standards {
  behindAttendance: number;
  behindAbsences: number;
  behindGrade: number;
  excused: keyof typeof EXCUSED_HOURS;
  graduateAttendance?: number | undefined;
  graduateGrade?: number | undefined;
}

export const USUAL_STANDARDS: Standards = {
  behindAttendance: 80,
  behindAbsences: 2,
  behindGrade: 70,
  excused: "left_out",
};

export interface MarkedSession {
  start: Date;
  end: Date;
  status: Mark;
  minutesMissed: number | null;
}

export interface Attendance {
  minutesHeld: number;
  minutesAttended: number;
  /** Null while no hours count. */
  percent: number | null;
  absences: number;
  /** Up to the latest session. An excused one neither adds to it nor ends it. */
  absencesInARow: number;
}

export const minutesOf = ({ start, end }: { start: Date; end: Date }): number =>
  Math.round((+end - +start) / MINUTE_MS);

export function countedMinutes(
  session: MarkedSession,
  excused: Standards["excused"],
): { held: number; attended: number } {
  const [length, { status, minutesMissed }] = [minutesOf(session), session];
  if (status === "excused")
    return { held: excused === "left_out" ? 0 : length, attended: excused === "attended" ? length : 0 };
  return { held: length, attended: status === "absent" ? 0 : Math.max(0, length - (minutesMissed ?? 0)) };
}

/** `sessions` are in the order in which they were held. */
export function attendanceOf(sessions: MarkedSession[], excused: Standards["excused"]): Attendance {
  const counted = sessions.map((session) => countedMinutes(session, excused));
  const [minutesHeld = 0, minutesAttended = 0] = (["held", "attended"] as const).map((part) =>
    counted.reduce((sum, one) => sum + one[part], 0),
  );
  const absentIn = (some: MarkedSession[]): number => some.filter(({ status }) => status === "absent").length;
  return {
    ...{ minutesHeld, minutesAttended, absences: absentIn(sessions) },
    percent: minutesHeld > 0 ? Math.round((1000 * minutesAttended) / minutesHeld) / 10 : null,
    absencesInARow: absentIn(
      sessions.slice(sessions.findLastIndex(({ status }) => status === "present" || status === "late") + 1),
    ),
  };
}

/** By the minutes, so that 79.96 does not pass for 80. */
const isUnder = ({ minutesHeld, minutesAttended }: Attendance, percent: number): boolean =>
  100 * minutesAttended < percent * minutesHeld;

/** @english */
export function attendanceConcerns(
  attendance: Attendance | undefined,
  { behindAttendance, behindAbsences }: Standards,
): string[] {
  if (!attendance) return [];
  return [
    ...(attendance.absencesInARow >= behindAbsences
      ? [`${attendance.absencesInARow} ${attendance.absencesInARow === 1 ? "absence" : "absences"} in a row`]
      : []),
    ...(isUnder(attendance, behindAttendance) ? [`Attendance under ${behindAttendance}%`] : []),
  ];
}

/** How a shortfall begins. @english */
export const TO_GRADUATE = "Graduating takes";

/** What stands between somebody and graduating. @english */
export function shortfallsOf(
  attendance: Attendance | undefined,
  overall: number | null,
  { graduateAttendance, graduateGrade }: Standards,
): string[] {
  const lacksHours = graduateAttendance && (!attendance?.minutesHeld || isUnder(attendance, graduateAttendance));
  return [
    ...(lacksHours ? [`${TO_GRADUATE} ${graduateAttendance}% attendance`] : []),
    ...(graduateGrade && (overall ?? 0) < graduateGrade ? [`${TO_GRADUATE} an overall grade of ${graduateGrade}`] : []),
  ];
}

export const hoursOf = (minutes: number): number => Math.round((minutes * 100) / 60) / 100;

/**
 * Whether a mark gives way to one that somebody else has made since its sender last looked. "Present" is what everybody
 * starts as, so an exception outweighs it, unless the student has checked in.
 */
export function givesWay(
  { status, was, tried = [] }: { status: Mark | null; was?: Mark | null | undefined; tried?: Mark[] | undefined },
  stored: { status: Mark | null; via: string } | undefined,
): boolean {
  if (was === undefined || !stored?.status || stored.status === was || stored.status === status) return false;
  return stored.via === "check_in" || (stored.status !== "present" && !tried.includes(stored.status));
}
