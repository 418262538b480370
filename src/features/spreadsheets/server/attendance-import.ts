import { eventIterator } from "@orpc/server";
import { and, eq } from "drizzle-orm";
import type { z } from "zod";
import { holdPeople } from "~/features/candidates/server/locks";
import { zoneOfCohort } from "~/features/school/server/campuses";
import type { AttendanceField } from "~/features/spreadsheets/attendance-columns";
import { ATTENDANCE_TARGETS, attendanceLabel, guessAttendanceField } from "~/features/spreadsheets/attendance-columns";
import type { ImportReport } from "~/features/spreadsheets/schemas";
import { attendanceSheet, importEvent, importReport } from "~/features/spreadsheets/schemas";
import { MARKS } from "~/features/training/attendance/rules";
import type { SentMark } from "~/features/training/attendance/schemas";
import { findCohort } from "~/features/training/server/access";
import { notCanceled } from "~/features/training/server/attendance/hours";
import {
  asStored,
  currentMarks,
  isToCome,
  markRefusal,
  membersOf,
  recordMarks,
} from "~/features/training/server/attendance/marking";
import { cohortEvents } from "~/features/training/server/tables";
import { candidateIdsOf, groupedBy } from "~/platform/grouping";
import type { ActorScope, TransactionScope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { fold, readNumber } from "~/platform/sheet-values";
import { clockIn, dateIn } from "~/platform/time";
import { fail } from "./bad-cells";
import { choice, date, email, text } from "./cells";
import { type Batch, importPersonRows, type RowOf, repeatFinder } from "./person-rows-import";
import { withProgress } from "./progress-events";
import type { Progress } from "./report";

const readMark = choice(MARKS, {
  P: "present",
  yes: "present",
  L: "late",
  T: "late",
  tardy: "late",
  E: "excused",
  A: "absent",
  no: "absent",
});

function readClock(cell: string): string {
  const [, hour, minute = "00", half] =
    /^(\d{1,2})(?:[:.](\d\d))?(?::\d\d)?\s*(?:([ap])\.?\s*m\.?)?$/i.exec(cell) ?? fail("Write a time like 09:30.");
  return `${String(half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)).padStart(2, "0")}:${minute}`;
}

function readMinutes(cell: string): number {
  const minutes = readNumber(cell.replace(/\s*min\w*\.?$/i, ""));
  return minutes !== undefined && Number.isInteger(minutes) && minutes >= 0 ? minutes : fail("Write whole minutes.");
}

const READERS = {
  email,
  externalId: text,
  date,
  starts: readClock,
  session: (cell: string) => cell,
  status: readMark,
  minutesMissed: readMinutes,
} satisfies Record<AttendanceField, unknown>;

type Row = RowOf<typeof READERS>;

interface Session {
  event: typeof cohortEvents.$inferSelect;
  day: string;
  clock: string;
}

function sessionOf(sessions: Session[], row: Row): Session {
  const atThatTime = sessions.filter(({ day, clock }) => day === row.date && clock === (row.starts ?? clock));
  const named = atThatTime.filter(({ event }) => fold(event.title) === fold(row.session ?? ""));
  const [session, another] = named.length > 0 ? named : atThatTime;
  if (another)
    fail(
      `The cohort has several sessions on ${row.date}. Say which it is in a column Starts, or by its title in a column Session.`,
    );
  return (
    session ??
    fail(
      `The cohort has no session on ${row.date}${row.starts ? ` at ${row.starts}` : ""}. Add it to the timetable first.`,
    )
  );
}

const inWords = ({ status, minutesMissed }: ReturnType<typeof asStored>): string =>
  `${status ?? ""}${minutesMissed ? `, ${minutesMissed} minutes` : ""}`;

async function openBatch(
  scope: TransactionScope,
  {
    cohortId,
    markedBy,
    findRepeat,
  }: { cohortId: string; markedBy: string; findRepeat: ReturnType<typeof repeatFinder> },
  rows: Row[],
): Promise<Batch<Row>> {
  const members = new Map((await membersOf(scope, cohortId)).map((member) => [member.candidateId, member]));
  const [timeZone, days] = [await zoneOfCohort(scope, cohortId), new Set(rows.map((row) => row.date))];
  const sessions = (
    await scope.db
      .select()
      .from(cohortEvents)
      .where(and(eq(cohortEvents.cohortId, cohortId), notCanceled))
  )
    .map((event) => ({ event, day: dateIn(event.start, timeZone), clock: clockIn(event.start, timeZone) }))
    .filter(({ day }) => days.has(day));
  const stored = new Map<string, Parameters<typeof asStored>[1]>();
  for (const { event } of sessions)
    for (const mark of await currentMarks(scope, event.id)) stored.set(`${event.id} ${mark.candidateId}`, mark);
  const marks: (SentMark & { eventId: string })[] = [];
  return {
    plan(row, candidateId, place) {
      if (!row.date || !row.status) fail("It has no date.");
      const { event, day, clock } = sessionOf(sessions, row);
      const member = members.get(candidateId) ?? fail("They have just left this cohort.");
      const [key, mark] = [
        `${event.id} ${candidateId}`,
        { candidateId, status: row.status, minutesMissed: row.minutesMissed },
      ];
      const refused = markRefusal(mark, member, event, isToCome(scope, event, timeZone));
      if (refused) fail(refused);
      if (row.minutesMissed && row.status === "present") fail("Somebody who missed minutes is marked late.");
      const repeat = findRepeat(key, mark, place);
      if (repeat) return repeat;
      marks.push({ ...mark, eventId: event.id });
      const before = stored.get(key);
      const [from, to] = [before ? inWords(before) : "", inWords(asStored(mark, before))];
      return {
        outcome: !from ? "created" : from === to ? "unchanged" : "updated",
        // New marks would bury the corrections.
        differences: from ? [{ label: day, from, to }] : [],
        values: { Name: member.name, Session: `${day} ${clock}`, Status: to },
      };
    },
    async write() {
      const marksOf = groupedBy(marks, ({ eventId }) => eventId);
      for (const { event } of sessions)
        if (marksOf(event.id).length > 0)
          await recordMarks(scope, event, marksOf(event.id), { via: "import", markedBy });
    },
  };
}

async function runImport(
  outer: ActorScope,
  { id: cohortId, ...input }: z.output<typeof attendanceSheet>,
  progress?: Progress,
): Promise<ImportReport> {
  await findCohort(outer, cohortId, "cohorts.grade");
  const run = { cohortId, markedBy: outer.actor.id, findRepeat: repeatFinder("person and session") };
  const readMembers = async (scope: TransactionScope): Promise<string[]> =>
    candidateIdsOf(await membersOf(scope, cohortId));
  return importPersonRows(
    outer,
    {
      columns: { guess: guessAttendanceField, targets: ATTENDANCE_TARGETS, labelOf: attendanceLabel },
      ...{ readers: READERS, dates: ["date"], example: "email, date and status", action: "attendance.imported" },
      saysNothing: ({ status }) => !status,
      among: { where: "in this cohort", read: readMembers },
      faults: (has) =>
        (["date", "status"] as const).flatMap((needed) =>
          has(needed)
            ? []
            : `No column holds the ${needed}. Give each person a row for each session, not a column for each day.`,
        ),
      // All at once and in order, as the register locks them.
      begin: async (scope) => void (await holdPeople(scope, await readMembers(scope))),
      openBatch: (scope, _, rows) => openBatch(scope, run, rows),
    },
    input,
    progress,
  );
}

export const importAttendance = procedure({
  access: ["cohorts.teach"],
  pool: "long",
  route: "POST /cohorts/{id}/attendance/import",
  summary: "Mark a cohort's sessions from a CSV or XLSX file, all or nothing. Nobody is mailed (multipart)",
})
  .input(attendanceSheet)
  .output(importReport)
  .handler(({ input, context }) => runImport(context, input));

export const importAttendanceWithProgress = procedure({
  access: ["cohorts.teach"],
  pool: "long",
  route: "POST /cohorts/{id}/attendance/import/events",
  summary: "The same import of attendance, as server-sent events: progress, then the report or a refusal",
})
  .input(attendanceSheet)
  .output(eventIterator(importEvent))
  .handler(async ({ input, context }) => {
    await findCohort(context, input.id, "cohorts.grade");
    return withProgress(context, (progress) => runImport(context, input, progress));
  });
