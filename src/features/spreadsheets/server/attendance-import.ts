import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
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
import { candidateIdsOf } from "~/platform/grouping";
import type { ActorScope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import type { DateOrder } from "~/platform/sheet-values";
import { fold, readNumber } from "~/platform/sheet-values";
import { clockIn, dateIn } from "~/platform/time";
import { fail } from "./bad-cells";
import { choice, date, email, readCells, text } from "./cells";
import type { Layout } from "./layout";
import { withProgress } from "./progress-events";
import type { Progress } from "./report";
import { allOrNothing, note, PREVIEW_ROWS } from "./report";
import type { Sheet } from "./sheet";
import { openSheet } from "./sheet";
import type { Line } from "./tabs";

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

const readers = (order?: DateOrder) => ({
  email,
  externalId: text,
  date: (cell: string) => date(cell, order),
  starts: readClock,
  session: (cell: string) => cell,
  status: readMark,
  minutesMissed: readMinutes,
});

type Row = { [Field in AttendanceField]?: ReturnType<ReturnType<typeof readers>[Field]> };

const LAYOUT: Layout<AttendanceField | ""> = {
  ...{ guess: guessAttendanceField, targets: ATTENDANCE_TARGETS, labelOf: attendanceLabel },
  read: (target, cell) => target && readers("monthFirst")[target](cell),
  ...{ dates: ["date"], names: [], example: "email, date and status" },
};

function readRow(sheet: Sheet<AttendanceField | "">, line: Line): Row | string[] {
  const [row, read]: [Row, ReturnType<typeof readers>] = [{}, readers(sheet.dateOrder)];
  const causes = readCells<AttendanceField>(sheet, line, {
    labelOf: attendanceLabel,
    take: (target, cell) => void Object.assign(row, { [target]: read[target](cell) }),
  });
  return causes.length > 0 ? causes : row.date ? row : ["It has no date."];
}

async function runImport(
  outer: ActorScope,
  { id, file, ...options }: z.output<typeof attendanceSheet>,
  progress: Progress = () => {},
): Promise<ImportReport> {
  await findCohort(outer, id, "cohorts.grade");
  const sheet = await openSheet(Buffer.from(await file.arrayBuffer()), LAYOUT, options);
  for (const needed of ["date", "status"] as const)
    if (!sheet.columns.some(({ target }) => target === needed))
      sheet.faults.push(
        `No column holds the ${needed}. Give each person a row for each session, not a column for each day.`,
      );
  const { dryRun } = options;
  return allOrNothing(
    outer,
    { sheet, dryRun, actorId: outer.actor.id, action: "attendance.imported" },
    async (scope, report) => {
      if (!dryRun) await holdPeople(scope, candidateIdsOf(await membersOf(scope, id)));
      const [members, timeZone] = [
        new Map((await membersOf(scope, id)).map((member) => [member.email, member])),
        await zoneOfCohort(scope, id),
      ];
      const sessions = [];
      for (const event of await scope.db
        .select()
        .from(cohortEvents)
        .where(and(eq(cohortEvents.cohortId, id), notCanceled))) {
        const stored = new Map((await currentMarks(scope, event.id)).map((mark) => [mark.candidateId, mark]));
        sessions.push({
          event,
          stored,
          day: dateIn(event.start, timeZone),
          clock: clockIn(event.start, timeZone),
          marks: new Map<string, SentMark>(),
        });
      }
      for (const [index, line] of sheet.rows.entries()) {
        if (index % 500 === 0) await setImmediate(progress(index, sheet.rows.length));
        const [row, { place }] = [readRow(sheet, line), line];
        const refuse = (message: string): void => note(report, { ...place, message, blocks: true });
        if (Array.isArray(row)) refuse(row.join(" "));
        if (Array.isArray(row) || !row.status) continue;
        const atThatTime = sessions.filter(({ day, clock }) => day === row.date && clock === (row.starts ?? clock));
        const named = atThatTime.filter(({ event }) => fold(event.title) === fold(row.session ?? ""));
        const [session, another] = named.length > 0 ? named : atThatTime;
        const member = members.get(row.email ?? "");
        if (!session)
          refuse(
            `The cohort has no session on ${row.date}${row.starts ? ` at ${row.starts}` : ""}. Add it to the timetable first.`,
          );
        else if (another)
          refuse(
            `The cohort has several sessions on ${row.date}. Say which it is in a column Starts, or by its title in a column Session.`,
          );
        else if (!member) refuse(`Nobody in this cohort has the address ${row.email}.`);
        if (!session || another || !member) continue;
        const { candidateId, name } = member;
        const mark = { candidateId, status: row.status, minutesMissed: row.minutesMissed };
        const [earlier, before] = [session.marks.get(candidateId), session.stored.get(candidateId)];
        const refused =
          markRefusal(mark, member, session.event, isToCome(scope, session.event, timeZone)) ??
          (row.minutesMissed && row.status === "present" ? "Somebody who missed minutes is marked late." : undefined) ??
          (earlier && !isDeepStrictEqual(earlier, mark)
            ? "An earlier row marks them otherwise for this session."
            : undefined);
        if (refused) refuse(refused);
        if (refused || earlier) continue;
        session.marks.set(candidateId, mark);
        const after = asStored(mark, before);
        const outcome = !before?.status
          ? "created"
          : before.status === after.status && before.minutesMissed === after.minutesMissed
            ? "unchanged"
            : "updated";
        report[outcome]++;
        const inWords = ({ status, minutesMissed }: typeof after): string =>
          `${status}${minutesMissed ? `, ${minutesMissed} minutes` : ""}`;
        if (report.preview.length < PREVIEW_ROWS)
          report.preview.push({
            ...place,
            values: { Name: name, Session: `${session.day} ${session.clock}`, Status: inWords(after) },
          });
        if (dryRun && before && outcome === "updated")
          report.changes.push({
            ...place,
            name,
            email: row.email ?? "",
            isNew: false,
            differences: [{ label: session.day, from: inWords(before), to: inWords(after) }],
          });
      }
      for (const { event, marks } of dryRun || report.blocked ? [] : sessions)
        if (marks.size > 0)
          await recordMarks(scope, event, [...marks.values()], { via: "import", markedBy: outer.actor.id });
    },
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
