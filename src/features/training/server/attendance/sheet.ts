import { and, eq, gte, lt } from "drizzle-orm";
import type { z } from "zod";
import { zoneOfCohort } from "~/features/school/server/campuses";
import { attendanceOf, countedMinutes, hoursOf } from "~/features/training/attendance/rules";
import type { CohortAttendance } from "~/features/training/attendance/schemas";
import { attendanceQuery, cohortAttendance } from "~/features/training/attendance/schemas";
import { COHORT_STAFF, findCohort } from "~/features/training/server/access";
import type { EventRow } from "~/features/training/server/tables";
import { cohortEvents } from "~/features/training/server/tables";
import type { ActorScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { CSV_ROUTE, csvOf } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { addDays, clockIn, dateIn } from "~/platform/time";
import { instantAt } from "~/platform/zoned-time";
import type { StandingMark } from "./hours";
import { notCanceled, readMarks, readStandards, stillHad } from "./hours";
import type { ClassMember } from "./marking";
import { membersOf, wasExpected } from "./marking";

// A cohort's attendance as a whole, for its page, for auditors and for export.

async function readCohortAttendance(
  scope: ActorScope,
  { id, from, to }: z.output<typeof attendanceQuery>,
): Promise<CohortAttendance> {
  const [cohort, timeZone] = [await findCohort(scope, id), await zoneOfCohort(scope, id)];
  const last = [to ?? [], dateIn(scope.now, timeZone)].flat().sort()[0] ?? "";
  const within = and(
    eq(cohortEvents.cohortId, id),
    from ? gte(cohortEvents.start, instantAt(from, "00:00", timeZone)) : undefined,
    lt(cohortEvents.start, instantAt(addDays(last, 1), "00:00", timeZone)),
  );
  const events = await scope.db
    .select()
    .from(cohortEvents)
    .where(and(within, notCanceled))
    .orderBy(cohortEvents.start, cohortEvents.id);
  const [members, { excused }] = [await membersOf(scope, id), (await readStandards(scope))(cohort.programmeId)];
  const marks = new Map((await readMarks(scope, within)).map((mark) => [mark.eventId + mark.candidateId, mark]));
  const markOf = (member: ClassMember, event: EventRow): StandingMark | undefined =>
    member.seats.some((seat) => stillHad(seat, event)) ? marks.get(event.id + member.candidateId) : undefined;
  return {
    excused,
    sessions: events.map((event) => ({
      ...event,
      marked: members.filter((member) => markOf(member, event)).length,
      unmarked: members.filter((member) => wasExpected(member, event) && !markOf(member, event)).length,
    })),
    students: members.flatMap((member) => {
      const own = events.flatMap((event) => markOf(member, event) ?? []);
      const belongs =
        own.length > 0 ||
        member.seats.some(({ status }) => status === "enrolled") ||
        events.some((event) => wasExpected(member, event));
      return belongs ? { ...member, ...attendanceOf(own, excused), marks: own } : [];
    }),
  };
}

export const getCohortAttendance = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts/{id}/attendance",
  summary: "Read a cohort's sessions so far, with everybody's marks and hours",
})
  .input(attendanceQuery)
  .output(cohortAttendance)
  .handler(({ input, context }) => readCohortAttendance(context, input));

export const exportAttendance = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts/{id}/attendance/export",
  summary: "Export a cohort's marks, a row for each person and session, as the import reads them",
  audit: "attendance.exported",
  ...CSV_ROUTE,
})
  .input(attendanceQuery)
  .output(download)
  .handler(async ({ input, context }) => {
    const { sessions, students, excused } = await readCohortAttendance(context, input);
    const [timeZone, members] = [await zoneOfCohort(context, input.id), await membersOf(context, input.id)];
    const byId = new Map(sessions.map((session) => [session.id, session]));
    const lines = students.flatMap(({ candidateId, name, marks }) => {
      const email = members.find((member) => member.candidateId === candidateId)?.email ?? null;
      return marks.map((mark) => ({ name, email, ...onlyRow([byId.get(mark.eventId) ?? []].flat()), ...mark }));
    });
    return csvOf<(typeof lines)[number]>(
      "attendance",
      {
        Name: (line) => line.name,
        Email: (line) => line.email,
        Date: (line) => dateIn(line.start, timeZone),
        Starts: (line) => clockIn(line.start, timeZone),
        Session: (line) => line.title,
        Status: (line) => line.status,
        "Minutes missed": (line) => line.minutesMissed,
        "Hours held": (line) => hoursOf(countedMinutes(line, excused).held),
        "Hours attended": (line) => hoursOf(countedMinutes(line, excused).attended),
      },
      lines,
    );
  });
