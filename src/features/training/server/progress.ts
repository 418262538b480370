import { and, eq, type SQL, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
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
import { standingAt } from "./closed-grades";
import { notReleased } from "./cohorts";
import { measuresOf } from "./marks";
import { programmeById } from "./programmes";
import { onRoster } from "./roster";
import { cohorts, enrolments, grades } from "./tables";

/**
 * Each skill's mean at the end of each week, counted from the start of each student's own cohort.
 * The last week takes the final grades, however late they were entered. `whose` filters enrolments and candidates.
 */
export async function weeklyProgress(scope: Scope, programmeId: string, whose: SQL | undefined): Promise<Progress> {
  const { timeZone } = await readSettings(scope.db);
  const { rows } = await scope.db.execute<{
    week: number;
    measure: string | null;
    mean: number | null;
    graded: number;
  }>(sql`
    with seats as (
      select ${enrolments.candidateId} as candidate_id, ${cohorts.startsOn} as starts_on, ${enrolments.gradesClosedAt} as closed_at,
        least((${cohorts.endsOn} - ${cohorts.startsOn}) / 7 + 1, ${MAX_COHORT_WEEKS}) as weeks,
        case when ${enrolments.status} in ('withdrawn', 'deferred') then (${enrolments.endedAt} at time zone ${timeZone})::date
          else ${dateIn(scope.now, timeZone)}::date end as last_seen
      from ${enrolments}
      join ${cohorts} on ${cohorts.id} = ${enrolments.cohortId}
      join ${candidates} on ${candidates.id} = ${enrolments.candidateId}
      where ${and(eq(enrolments.programmeId, programmeId), notReleased, whose)}
    ), points as (
      select candidate_id, week, starts_on + 7 * (week - 1) <= last_seen as reached,
        least(closed_at, case when week < weeks then (starts_on + 7 * week)::timestamp at time zone ${timeZone} end) as cutoff
      from seats, generate_series(1, weeks) week
    )
    select week, measure_id as measure, round(avg(value)::numeric, 1)::float8 as mean, count(value)::int as graded
    from points
    left join ${grades} on ${grades.candidateId} = points.candidate_id and reached and ${standingAt(sql`cutoff`)}
    group by week, measure_id`);
  const weeks = Math.max(0, ...rows.map(({ week }) => week));
  const lines = (await measuresOf(scope, programmeId))
    .filter(({ kind }) => kind === "skill")
    .map(({ id, label }) => {
      const points = Array.from({ length: weeks }, (_, index) =>
        rows.find((row) => row.measure === id && row.week === index + 1),
      );
      return {
        label,
        means: points.map((point) => point?.mean ?? null),
        graded: points.map((point) => point?.graded ?? 0),
      };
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
  return { courseName: programme.name, ...(await weeklyProgress(scope, programme.id, onRoster(scope, id))) };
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
