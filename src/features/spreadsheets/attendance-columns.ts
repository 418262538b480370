import { fold } from "~/platform/sheet-values";

const FIELDS = {
  email: ["Email", "email address", "e-mail", "student email", "correo"],
  date: ["Date", "day", "class date", "session date", "fecha"],
  starts: ["Starts", "start", "start time", "time"],
  session: ["Session", "class", "title"],
  status: ["Status", "attendance", "mark", "present"],
  minutesMissed: ["Minutes missed", "minutes late", "late minutes"],
} satisfies Record<string, [string, ...string[]]>;

export type AttendanceField = keyof typeof FIELDS;

export const ATTENDANCE_TARGETS: (AttendanceField | "")[] = ["", ...(Object.keys(FIELDS) as AttendanceField[])];

export const attendanceLabel = (field: AttendanceField | ""): string => (field ? FIELDS[field][0] : "Leave out");

export function guessAttendanceField(heading: string): AttendanceField | "" {
  const folded = fold(heading.replace(/[([].*[)\]]/, ""));
  return ATTENDANCE_TARGETS.find((field) => field && FIELDS[field].some((name) => fold(name) === folded)) ?? "";
}
