import { and, desc, eq, lt } from "drizzle-orm";
import type * as z from "zod";
import { users } from "~/features/accounts/server/tables";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { measuresOf } from "~/features/school/server/programmes";
import { measures } from "~/features/school/server/tables";
import { type GradeHistory, gradebookInput, gradebookResult, gradeHistory } from "~/features/training/roster-schemas";
import { byId, id } from "~/platform/fields";
import { fullName } from "~/platform/names";
import type { ActorScope, Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { found, invalid } from "~/platform/server/errors";
import { CSV_ROUTE, csvOf } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { COHORT_STAFF, findCohort } from "./access";
import { recordGrades } from "./grades";
import { findConcerns, readGrades } from "./marks";
import { weeklyProgress } from "./progress";
import { onRoster } from "./roster";
import { enrolments, grades } from "./tables";

function studentsAmong(scope: Scope, cohortId: string, candidateIds: string[]) {
  return scope.db
    .select({
      id: enrolments.id,
      candidateId: candidates.id,
      first: candidates.first,
      last: candidates.last,
      closedAt: enrolments.gradesClosedAt,
    })
    .from(enrolments)
    .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
    .where(and(onRoster(cohortId), isAnyOf(candidates.id, candidateIds)));
}

export const saveGradebook = procedure({
  access: ["cohorts.teach"],
  route: "PATCH /cohorts/{id}/grades",
  summary: "Change grades of a cohort's students, and learn which of them somebody else changed first",
  audit: "gradebook.saved",
})
  .input(gradebookInput)
  .output(gradebookResult)
  .handler(async ({ input: { id: cohortId, changes: sent }, context }) => {
    const cohort = await findCohort(context, cohortId, "cohorts.grade");
    context.about({ targetId: cohortId });
    const people = [...new Set(sent.map(({ candidateId }) => candidateId))];
    await lockCandidates(context, isAnyOf(candidates.id, people));
    const students = new Set(
      (await studentsAmong(context, cohortId, people)).flatMap(({ candidateId, closedAt }) =>
        closedAt ? [] : candidateId,
      ),
    );
    const known = new Set((await measuresOf(context, cohort.programmeId)).map((measure) => measure.id));
    const judged = sent.map((change) => ({
      ...change,
      because: !students.has(change.candidateId)
        ? "They are no longer in this cohort."
        : known.has(change.measureId)
          ? ""
          : "It is no longer graded.",
    }));
    const [changes, refused] = [judged.filter(({ because }) => !because), judged.filter(({ because }) => because)];
    if (refused[0] && changes.length === 0) throw invalid("changes", refused[0].because);
    const gradeOf = await readGrades(context, people);
    const stale = changes.filter(({ candidateId, measureId, value, was }) => {
      return was !== undefined && ![was, value].includes(gradeOf(candidateId, measureId));
    });
    const fresh = changes.filter((change) => !stale.includes(change));
    return {
      refused,
      changed: await recordGrades(context, fresh, { recordedBy: context.actor.id }),
      conflicts: stale.map((cell) => ({ ...cell, value: gradeOf(cell.candidateId, cell.measureId) })),
    };
  });

const byStudent = byId.extend({ candidateId: id });

async function readHistory(scope: ActorScope, input: z.output<typeof byStudent>): Promise<GradeHistory> {
  const cohort = await findCohort(scope, input.id);
  const student = found(await studentsAmong(scope, input.id, [input.candidateId]));
  const rows = await scope.db
    .select({
      id: grades.id,
      at: grades.recordedAt,
      label: measures.label,
      value: grades.value,
      via: grades.via,
      by: users.name,
    })
    .from(grades)
    .innerJoin(measures, eq(measures.id, grades.measureId))
    .leftJoin(users, eq(users.id, grades.recordedBy))
    .where(
      and(
        eq(grades.candidateId, input.candidateId),
        eq(measures.programmeId, cohort.programmeId),
        student.closedAt ? lt(grades.recordedAt, student.closedAt) : undefined,
      ),
    )
    .orderBy(desc(grades.recordedAt), measures.position, desc(grades.id));
  return {
    name: fullName(student),
    concerns: (await findConcerns(scope, cohort)).get(input.candidateId) ?? [],
    progress: await weeklyProgress(scope, cohort.programmeId, eq(enrolments.id, student.id)),
    changes: rows.map((row) => ({ ...row, by: row.via === "moodle" ? "Moodle" : row.by })),
  };
}

export const getGradeHistory = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts/{id}/grades/{candidateId}",
  summary: "Read one student's grades week by week, and every change to them",
})
  .input(byStudent)
  .output(gradeHistory)
  .handler(({ input, context }) => readHistory(context, input));

export const exportGradeHistory = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts/{id}/grades/{candidateId}/export",
  summary: "Export every change to one student's grades",
  audit: "grade_history.exported",
  ...CSV_ROUTE,
})
  .input(byStudent)
  .output(download)
  .handler(async ({ input, context }) => {
    context.about({ candidateId: input.candidateId });
    return csvOf(
      "grade-history",
      { Skill: (row) => row.label, Grade: (row) => row.value, "Entered by": (row) => row.by, When: (row) => row.at },
      (await readHistory(context, input)).changes,
    );
  });
