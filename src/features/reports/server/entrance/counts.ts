import { sql } from "drizzle-orm";
import { assessmentVersions, attempts } from "~/features/assessments/server/tables";
import { stageEvents } from "~/features/candidates/server/tables";
import type { Selection } from "~/features/reports/server/filters";
import { EVENT_COUNTS, ofCohort } from "~/features/reports/server/journeys";
import { finishers } from "~/features/reports/server/outcomes/seats";
import { readFigures } from "~/features/reports/server/read-figures";
import type { Scope } from "~/platform/server/context";

/** The first attempts with one score on one version. */
export type Tally = Record<"score" | "people" | "passed" | "admitted" | "finished" | "graduated" | "hired", number> & {
  versionId: string;
  /** By question, in the version's order. */
  right: number[];
};

/** `longest` is the most questions that any version counts. */
export function countScores(scope: Scope, selection: Selection, longest: number): Promise<Tally[]> {
  const { inProgramme, instantInPeriod } = selection;
  const rights = Array.from({ length: longest }, (_, index) => sql.raw(`count(*) filter (where marks[${index + 1}])`));
  return readFigures<Tally>(
    scope,
    sql`with firsts as (
      select distinct on (candidate_id, assessment_id) candidate_id, programme_id, version_id, submitted_at, score, passed,
        coalesce(marks, attempt_marks(attempt.id, version_id)) as marks
      from ${attempts} attempt join ${assessmentVersions} version on version.id = version_id
      where score is not null and set_aside_at is null and ${ofCohort(selection)}
      order by candidate_id, assessment_id, submitted_at),
    later as (
      select candidate_id, programme_id, bool_or(stage <> 'hired') as admitted, bool_or(stage = 'hired') as hired
      from ${stageEvents}
      where stage in ('admitted', 'enrolled', 'hired') and ${EVENT_COUNTS} and ${inProgramme(sql`programme_id`)}
      group by candidate_id, programme_id)
    select version_id as "versionId", score, count(*)::int as people,
      count(*) filter (where passed)::int as passed,
      count(*) filter (where admitted or graduated is not null)::int as admitted,
      count(graduated)::int as finished,
      count(*) filter (where graduated)::int as graduated,
      count(*) filter (where graduated and hired)::int as hired,
      array[${sql.join(rights, sql`, `)}]::int[] as "right"
    from firsts
      left join later using (candidate_id, programme_id)
      left join (${finishers(selection)}) finishers using (candidate_id, programme_id)
    where ${inProgramme(sql`programme_id`)} and ${instantInPeriod(sql`submitted_at`)}
    group by version_id, score`,
  );
}
