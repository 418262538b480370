import { and, eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import { measuresOf, programmeById } from "~/features/school/server/programmes";
import { cohorts } from "~/features/school/server/tables";
import { MAX_COHORT_WEEKS } from "~/features/training/labels";
import { type Progress, progress } from "~/features/training/roster-schemas";
import { byId } from "~/platform/fields";
import type { ActorScope, Scope } from "~/platform/server/context";
import { CSV_ROUTE, csvOf } from "~/platform/server/files/csv-export";
import { type Download, download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { COHORT_STAFF, findCohort } from "./access";
import { notReleased } from "./enrolments";
import { onRoster } from "./roster";
import { enrolments, grades } from "./tables";

/** The grades in one measure that stood from the end of week `first` to the end of week `last`. */
type Run = { measure: string | null; first: number | null; last: number; weeks: number; total: number; graded: number };

function pointAt(runs: Run[], week: number): { mean: number | null; graded: number } {
  const standing = runs.filter(({ first, last }) => first !== null && first <= week && week <= last);
  const sumOf = (key: "total" | "graded"): number => standing.reduce((sum, run) => sum + run[key], 0);
  const graded = sumOf("graded");
  // Without the last digits, which are noise, a mean of exactly 72.45 goes up.
  return {
    graded,
    mean: graded === 0 ? null : Math.round(Number(((10 * sumOf("total")) / graded).toPrecision(12))) / 10,
  };
}

/**
 * Each skill's mean at the end of each week, counted from the start of each student's own cohort.
 * The last week takes the final grades, however late they were entered. `whose` filters enrolments and candidates.
 */
export async function weeklyProgress(scope: Scope, programmeId: string, whose: SQL | undefined): Promise<Progress> {
  const { timeZone } = await readSettings(scope.db);
  // The week at whose end a change is first seen. One made after the grades were closed never is.
  const weekOf = (at: SQLWrapper): SQL => sql`case when ${at} < coalesce(closed_at, 'infinity')
    then least(weeks, greatest(1, ((${at} at time zone ${timeZone})::date - starts_on) / 7 + 1)) end`;
  // A grade stands for a run of weeks. Summing runs spares a row for each student, skill and week.
  const { rows: runs } = await scope.db.execute<Run>(sql`
    with seats as (
      select ${enrolments.candidateId} as candidate_id, ${cohorts.startsOn} as starts_on, ${enrolments.gradesClosedAt} as closed_at,
        least((${cohorts.endsOn} - ${cohorts.startsOn}) / 7 + 1, ${MAX_COHORT_WEEKS}) as weeks,
        case when ${enrolments.status} in ('withdrawn', 'deferred') then (${enrolments.endedAt} at time zone ${timeZone})::date
          else ${dateIn(scope.now, timeZone)}::date end as last_seen
      from ${enrolments}
      join ${cohorts} on ${cohorts.id} = ${enrolments.cohortId}
      join ${candidates} on ${candidates.id} = ${enrolments.candidateId}
      where ${and(eq(enrolments.programmeId, programmeId), notReleased, whose)}
    )
    select measure_id as measure, ${weekOf(grades.recordedAt)} as first,
      least(${weekOf(grades.replacedAt)} - 1, weeks, (last_seen - starts_on + 7) / 7) as last,
      max(weeks) as weeks, coalesce(sum(value), 0) as total, count(value)::int as graded
    from seats left join ${grades} on ${grades.candidateId} = seats.candidate_id
    group by 1, 2, 3`);
  const weeks = Math.max(0, ...runs.map((run) => run.weeks));
  const lines = (await measuresOf(scope, programmeId))
    .filter(({ kind }) => kind === "skill")
    .map(({ id, label }) => {
      const own = runs.filter(({ measure }) => measure === id);
      const points = Array.from({ length: weeks }, (_, index) => pointAt(own, index + 1));
      return { label, means: points.map(({ mean }) => mean), graded: points.map(({ graded }) => graded) };
    });
  return { weeks, lines };
}

export function progressCsv(classes: (Progress & { courseName: string })[]): Download {
  const items = classes.flatMap(({ courseName, lines }) =>
    lines.flatMap(({ label, means, graded }) =>
      means.map((mean, index) => ({ courseName, label, index, mean, graded })),
    ),
  );
  return csvOf(
    "progress",
    {
      Program: (row) => row.courseName,
      Skill: (row) => row.label,
      Week: (row) => row.index + 1,
      "Mean grade": (row) => row.mean,
      "Students graded": (row) => row.graded[row.index] ?? 0,
    },
    items,
  );
}

async function cohortProgress(scope: ActorScope, id: string): Promise<Progress & { courseName: string }> {
  const programme = await programmeById(scope, (await findCohort(scope, id)).programmeId);
  return { courseName: programme.name, ...(await weeklyProgress(scope, programme.id, onRoster(id))) };
}

export const getCohortProgress = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts/{id}/progress",
  summary: "Read a cohort's mean grade in each skill, week by week",
})
  .input(byId)
  .output(progress)
  .handler(({ input, context }) => cohortProgress(context, input.id));

export const exportCohortProgress = procedure({
  access: COHORT_STAFF,
  route: "GET /cohorts/{id}/progress/export",
  summary: "Export a cohort's weekly means",
  ...CSV_ROUTE,
})
  .input(byId)
  .output(download)
  .handler(async ({ input, context }) => progressCsv([await cohortProgress(context, input.id)]));
