import { eq, ne } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { COHORT, PROGRAM, SUBJECT } from "~/features/school/server/table-rules";
import type { TransactionScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import type { Say } from "~/platform/server/merging";
import { rowsOfBoth } from "~/platform/server/merging";
import type { Person } from "~/platform/server/person-rows";
import type { TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, kept, NO_TRACE, partOf, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { keepBetterMarks } from "./attendance/marking";
import { enrolmentsOf } from "./enrolments";
import { settleGrades } from "./grades";
import { graded, trained } from "./history";
import { rivalSeats, settleSeats } from "./merged-seats";
import { endSeats } from "./seats";
import * as tables from "./tables";
import { attendanceMarks, cohortEvents, enrolments, grades, mentors, mentorships } from "./tables";

/** The seat is freed, and the figures count somebody who left. */
async function vacateSeats(scope: TransactionScope, { candidateId }: Person): Promise<void> {
  const running = (await enrolmentsOf(scope, [candidateId])).filter(({ status }) => status === "enrolled");
  await endSeats(
    scope,
    running.map(({ id }) => ({ id, status: "withdrawn", at: scope.now })),
  );
}

const keepOneMentor: Say = async (scope, pair) => {
  const { db } = scope;
  const [[own], [theirs]] = await rowsOfBoth(scope, mentorships, pair);
  if (!own || !theirs) return [];
  const theirsSaysMore = own.mentorId === theirs.mentorId && !own.recommendation;
  const [standing, past] = theirsSaysMore ? [theirs, own] : [own, theirs];
  await db.delete(mentorships).where(eq(mentorships.candidateId, past.candidateId));
  if (past.mentorId === standing.mentorId && [null, standing.recommendation].includes(past.recommendation)) return [];
  const { name } = onlyRow(await db.select().from(mentors).where(eq(mentors.id, past.mentorId)));
  return [
    `The kept record's mentor stays. The other's was ${name}${past.recommendation ? `, who wrote: “${past.recommendation}”` : "."}`,
  ];
};

export const TRAINING_RULES: TableRule[] = rulesFor(tables, {
  attendanceMarks: {
    erase: "delete",
    download: {
      file: "attendance",
      read: ({ db }, { candidateId }) => {
        const { status, minutesMissed, via, markedAt, replacedAt } = attendanceMarks;
        const { title, start, end } = cohortEvents;
        return db
          .select({ title, start, end, status, minutesMissed, via, markedAt, replacedAt })
          .from(attendanceMarks)
          .innerJoin(cohortEvents, eq(cohortEvents.id, attendanceMarks.eventId))
          .where(eq(attendanceMarks.candidateId, candidateId))
          .orderBy(start, attendanceMarks.id);
      },
    },
    merge: { by: attendanceMarks.candidateId, label: "Marks of attendance", settle: keepBetterMarks },
    ...NO_TRACE,
  },
  holidays: ABOUT_THE_SCHOOL,
  programmeStandards: ABOUT_THE_SCHOOL,
  enrolments: {
    beforeErasure: vacateSeats,
    erase: {
      leaves: {
        ...kept("id", "candidateId", "programmeId", "cohortId", "status", "seeksWork", "movedFromId", "refund"),
        ...kept("enrolledAt", "endedAt", "gradesClosedAt"),
        endReason: null,
      },
    },
    download: {
      file: "enrollments",
      columns: {
        ...{ programmeId: PROGRAM, cohortId: COHORT, endReason: "confidential", candidateId: "withheld" },
        ...shown("id", "status", "seeksWork", "movedFromId", "refund", "enrolledAt", "endedAt", "gradesClosedAt"),
      },
    },
    merge: { by: enrolments.candidateId, label: "Enrollments", obstacles: rivalSeats, settle: settleSeats },
    activity: {
      of: [enrolments.candidateId, "candidateId"],
      times: [enrolments.enrolledAt, enrolments.endedAt],
      ongoing: () => eq(enrolments.status, "enrolled"),
    },
    history: trained,
  },
  grades: {
    erase: "delete",
    download: {
      file: "grades",
      columns: {
        measureId: SUBJECT,
        ...shown("value", "via", "recordedAt", "replacedAt"),
        ...withheld("id", "candidateId", "recordedBy"),
      },
    },
    merge: { by: grades.candidateId, label: "Grades, past ones included", settle: settleGrades },
    activity: { of: [grades.candidateId, "candidateId"], times: [grades.recordedAt], only: ne(grades.via, "import") },
    history: graded,
  },
  mentorships: {
    erase: "delete",
    download: {
      file: "mentor",
      columns: { mentorId: { as: "mentor", name: mentors.name }, recommendation: "shown", candidateId: "withheld" },
    },
    merge: { by: mentorships.candidateId, label: "Mentor", settle: keepOneMentor },
    ...NO_TRACE,
  },
  cohortInstructors: { ...partOf(users), download: { leftOutBecause: "about other people" } },
  cohortEvents: ABOUT_THE_SCHOOL,
  mentors: ABOUT_THE_SCHOOL,
});
