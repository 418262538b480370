import { sql } from "drizzle-orm";
import { OUTCOMES, type Outcome, type OutcomeGroup } from "~/features/reports/outcomes/labels";
import type { OutcomeFigures, ReportedCohort } from "~/features/reports/outcomes/schemas";
import type { Selection } from "~/features/reports/server/filters";
import { readFigures } from "~/features/reports/server/read-figures";
import { programmes } from "~/features/school/server/tables";
import { ratioOf } from "~/platform/ratio";
import type { Scope } from "~/platform/server/context";
import { GROUP_RULES, withSeats } from "./seats";

export type CountedCohort = Omit<ReportedCohort, "publishedOn" | "publicationDiffers">;

type Counts = Partial<Record<OutcomeGroup, number>>;

type Tally = Pick<CountedCohort, "name" | "courseName" | "startsOn" | "endsOn" | "day180" | "running"> & {
  /** Null for the totals. */
  id: string | null;
  counts: Counts | null;
  median: number | null;
  stillEnrolled: number | null;
};

function figuresOf(tally: Tally | undefined, incomplete: boolean): OutcomeFigures {
  const count = (group: OutcomeGroup): number => tally?.counts?.[group] ?? 0;
  const ofSeekers = (group: OutcomeGroup) => ratioOf(count(group), count("job_seekers"));
  const median = tally?.median ?? null;
  return {
    graduation: ratioOf(count("graduates"), count("counted")),
    notSeeking: count("not_seeking"),
    employed180: ofSeekers("employed180"),
    employed90: ofSeekers("employed90"),
    outcomes: (Object.keys(OUTCOMES) as Outcome[]).map((outcome) => ({ outcome, share: ofSeekers(outcome) })),
    medianPayCents: median === null ? null : Math.round(median),
    payReported: ratioOf(count("pay_reported"), count("employed180")),
    incomplete,
  };
}

export async function countOutcomes(
  scope: Scope,
  selection: Selection,
): Promise<OutcomeFigures & { cohorts: CountedCohort[] }> {
  const counts = Object.entries(GROUP_RULES).map(
    ([group, rule]) => sql`${group}::text, count(*) filter (where ${rule})`,
  );
  const rows = await readFigures<Tally>(
    scope,
    sql`${withSeats(selection)},
    tallies as (
      select cohort_id, json_build_object(${sql.join(counts, sql`, `)}) as counts,
        percentile_cont(0.5) within group (order by pay) as median,
        count(*) filter (where status = 'enrolled')::int as "stillEnrolled",
        max(left_on) filter (where status = 'graduated') as last_graduation
      from seats
      group by grouping sets ((pooled, cohort_id), (pooled))
      having pooled or cohort_id is not null)
    select chosen.id, chosen.name, ${programmes.name} as "courseName", starts_on::text as "startsOn",
      ends_on::text as "endsOn", (greatest(ends_on, last_graduation) + 180)::text as "day180", running,
      counts, median, "stillEnrolled"
    from chosen
      join ${programmes} on ${programmes.id} = programme_id
      full join tallies on cohort_id = chosen.id
    order by ends_on desc, ${programmes.position}, chosen.name`,
  );
  const cohorts = rows.flatMap((tally) => {
    const { id, name, courseName, startsOn, endsOn, day180, running, stillEnrolled } = tally;
    if (!id) return [];
    const facts = { id, name, courseName, startsOn, endsOn, day180, running, stillEnrolled: stillEnrolled ?? 0 };
    return [{ ...facts, ...figuresOf(tally, selection.today <= day180) }];
  });
  const incomplete = cohorts.some((cohort) => cohort.incomplete && (selection.cohortId || !cohort.running));
  const totals = rows.find(({ id }) => id === null);
  return { ...figuresOf(totals, incomplete), cohorts };
}
