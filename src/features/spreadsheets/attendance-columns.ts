import { namedColumns, PERSON_COLUMNS } from "./named-columns";

const FIELDS = {
  ...PERSON_COLUMNS,
  date: ["Date", "day", "class date", "session date", "fecha"],
  starts: ["Starts", "start", "start time", "time"],
  session: ["Session", "class", "title"],
  status: ["Status", "attendance", "mark", "present"],
  minutesMissed: ["Minutes missed", "minutes late", "late minutes"],
} satisfies Record<string, readonly [string, ...string[]]>;

export type AttendanceField = keyof typeof FIELDS;

export const {
  targets: ATTENDANCE_TARGETS,
  labelOf: attendanceLabel,
  guess: guessAttendanceField,
} = namedColumns(FIELDS);
