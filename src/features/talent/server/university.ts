import { and, asc, countDistinct, desc, eq, type SQL } from "drizzle-orm";
import * as z from "zod";
import { gradesOf } from "~/features/candidates/grade-sheet";
import { visibleCandidates } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { cohorts, measures, programmes } from "~/features/school/server/tables";
import { ENROLMENT_STATUSES } from "~/features/training/labels";
import { notReleased } from "~/features/training/server/enrolments";
import { readGrades } from "~/features/training/server/marks";
import { progressCsv, weeklyProgress } from "~/features/training/server/progress";
import { currentSeatId, enrolments } from "~/features/training/server/tables";
import {
  type ClassProgress,
  classCohort,
  classProgress,
  classQuery,
  type Student,
  student,
  studentQuery,
} from "~/features/training/university-schemas";
import { type List, listOf, withoutPaging } from "~/platform/lists";
import { auditSightings, writeAudit } from "~/platform/server/audit";
import type { ActorScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { CANDIDATE_ORDERS, candidateFilters } from "./list";
import { pageOfCandidates } from "./paging";
import { summarize } from "./summaries";

async function pageOfStudents(scope: ActorScope, query: z.output<typeof studentQuery>): Promise<List<Student>> {
  const { db, actor } = scope;
  const page = await pageOfCandidates(
    scope,
    await candidateFilters(db, actor, query),
    CANDIDATE_ORDERS[query.sort],
    query,
  );
  const ids = page.items.map(({ id }) => id);
  await auditSightings(scope, "progress.viewed", ids);
  const gradeOf = await readGrades(scope, ids);
  const extras = await db
    .select({ id: measures.id, label: measures.label, course: programmes.code })
    .from(measures)
    .innerJoin(programmes, eq(programmes.id, measures.programmeId))
    .where(eq(measures.kind, "extra"))
    .orderBy(measures.position);
  const seats = await db
    .select({ id: candidates.id, status: enrolments.status })
    .from(enrolments)
    .innerJoin(candidates, eq(enrolments.id, currentSeatId(candidates.id, candidates.programmeId)))
    .where(and(isAnyOf(candidates.id, ids), isAnyOf(enrolments.candidateId, ids)));
  const latest = new Map(seats.flatMap(({ id, status }) => (status === "released" ? [] : [[id, status]])));
  const items = (await summarize(db, actor, page.items)).map((summary) => ({
    ...summary,
    status: latest.get(summary.id) ?? null,
    extras: extras
      .filter(({ course }) => course === summary.course)
      .map(({ id, label }) => ({ label, value: gradeOf(summary.id, id) })),
  }));
  return { ...page, items };
}

export const listStudents = procedure({
  access: ["university"],
  route: "GET /university/students",
  summary: "List the university's students who share their progress",
})
  .input(studentQuery)
  .output(listOf(student))
  .handler(({ input, context }) => pageOfStudents(context, input));

export const exportStudents = procedure({
  access: ["university"],
  route: "GET /university/students/export",
  summary: "Export the students that the filters match, with their grades",
  ...CSV_ROUTE,
})
  .input(studentQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context }) => {
    await writeAudit(context, "students.exported", {});
    const graded = await context.db
      .select({ label: measures.label, kind: measures.kind })
      .from(measures)
      .innerJoin(programmes, eq(programmes.id, measures.programmeId))
      .where(input.course ? eq(programmes.code, input.course) : undefined)
      .orderBy(programmes.position, measures.position);
    const gradeIn = (label: string) => (row: Student) =>
      gradesOf(row).get(label) ?? row.extras.find((extra) => extra.label === label)?.value ?? null;
    return csvExport<Student>(
      "students",
      {
        "First name": (row) => row.first,
        "Last name": (row) => row.last,
        Program: (row) => row.courseName,
        Cohort: (row) => row.cohort,
        Status: (row) => row.status && ENROLMENT_STATUSES[row.status],
        ...Object.fromEntries(graded.map(({ label }) => [`${label} grade`, gradeIn(label)])),
      },
      (paging) => pageOfStudents(context, { ...input, ...paging }),
    );
  });

export const listClassCohorts = procedure({
  access: ["university"],
  route: "GET /university/cohorts",
  summary: "List the cohorts that the university's students are in, latest first",
})
  .output(z.object({ items: z.array(classCohort) }))
  .handler(async ({ context: { db, actor } }) => ({
    items: await db
      .select({ id: cohorts.id, name: cohorts.name, course: programmes.code, courseName: programmes.name })
      .from(enrolments)
      .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
      .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
      .innerJoin(programmes, eq(programmes.id, cohorts.programmeId))
      .where(and(visibleCandidates(actor), notReleased))
      .groupBy(cohorts.id, programmes.id)
      .orderBy(desc(cohorts.startsOn), asc(cohorts.name)),
  }));

async function readClassProgress(
  scope: ActorScope,
  { course, cohortId }: z.output<typeof classQuery>,
): Promise<ClassProgress> {
  const whose: SQL | undefined = and(
    visibleCandidates(scope.actor),
    cohortId ? eq(enrolments.cohortId, cohortId) : undefined,
  );
  const classes = await scope.db
    .select({
      id: programmes.id,
      course: programmes.code,
      courseName: programmes.name,
      students: countDistinct(candidates.id),
    })
    .from(enrolments)
    .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
    .innerJoin(programmes, eq(programmes.id, enrolments.programmeId))
    .where(and(whose, notReleased, course ? eq(programmes.code, course) : undefined))
    .groupBy(programmes.id)
    .orderBy(programmes.position);
  return {
    items: await Promise.all(classes.map(async (row) => ({ ...row, ...(await weeklyProgress(scope, row.id, whose)) }))),
  };
}

export const getClassProgress = procedure({
  access: ["university"],
  route: "GET /university/progress",
  summary: "Read the mean grades of the university's own students, week by week, for each program",
})
  .input(classQuery)
  .output(classProgress)
  .handler(({ input, context }) => readClassProgress(context, input));

export const exportClassProgress = procedure({
  access: ["university"],
  route: "GET /university/progress/export",
  summary: "Export those weekly means",
  ...CSV_ROUTE,
})
  .input(classQuery)
  .output(download)
  .handler(async ({ input, context }) => progressCsv((await readClassProgress(context, input)).items));
