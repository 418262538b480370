import { type SQL, sql } from "drizzle-orm";
import { type ReportFilters, reportFilters } from "~/features/reports/filters";
import {
  FUNNEL_STAGES,
  type Funnel,
  type FunnelStage,
  funnel,
  type StageFigures,
  sourceLabel,
} from "~/features/reports/funnel";
import { uses } from "~/platform/parts";
import type { Ratio } from "~/platform/ratio";
import { ratioOf } from "~/platform/ratio";
import type { ActorScope } from "~/platform/server/context";
import { CSV_ROUTE, csvOf } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { readAdmissionSteps } from "./admission-steps";
import { ratioColumns } from "./csv-columns";
import { type Selection, selectionOf } from "./filters";
import { journeys } from "./journeys";
import { readFigures } from "./read-figures";

const ALL_STAGES = Object.keys(FUNNEL_STAGES) as FunnelStage[];

const each = (stages: FunnelStage[], part: (stage: SQL, previous: SQL, name: FunnelStage) => SQL): SQL =>
  sql.join(
    stages.map((name, index) => part(sql.raw(name), sql.raw(stages[index - 1] ?? "null::timestamptz"), name)),
    sql`, `,
  );

/** One row per person and programme, with the first time that they reached each stage. */
function firstTimes(selection: Selection): SQL {
  return journeys(
    selection,
    sql`coalesce(min(source) filter (where stage = 'applied'), min(source), 'unknown') as source,
      ${each(ALL_STAGES, (stage, _, name) => sql`min(at) filter (where stage = ${name}) as ${stage}`)}`,
  );
}

/** The arrays are in the order of the stages. */
type Tally = {
  source: string | null;
  people: number;
  reached: number[];
  both: number[];
  timed: number[];
  days: (number | null)[];
};

function figuresOf(
  counted: FunnelStage[],
  { people, reached, both, timed, days }: Tally,
): Pick<Funnel, "people" | "stages"> {
  const stages = counted.map((stage, index) => {
    const median = days[index] ?? null;
    return {
      stage,
      reached: ratioOf(reached[index] ?? 0, people),
      fromPrevious: index === 0 ? null : ratioOf(both[index] ?? 0, reached[index - 1] ?? 0),
      medianDays: median === null ? null : Math.round(median * 10) / 10,
      timed: timed[index] ?? 0,
    };
  });
  return { people, stages };
}

async function readFunnel(scope: ActorScope, filters: ReportFilters): Promise<Funnel> {
  const medianDays = (stage: SQL, previous: SQL): SQL => sql`
    percentile_cont(0.5) within group (order by date_part('epoch', ${stage} - ${previous}) / 86400)
    filter (where ${stage} >= ${previous})`;
  const assesses = uses(await readSettings(scope.db), "assessments");
  const counted = ALL_STAGES.filter((stage) => assesses || stage !== "assessed");
  const selection = await selectionOf(scope, filters, scope.actor);
  const rows = await readFigures<Tally>(
    scope,
    sql`
    select source, count(*)::int as people,
      array[${each(counted, (stage) => sql`count(${stage})`)}]::int[] as reached,
      array[${each(counted, (stage, previous) => sql`count(${stage}) filter (where ${previous} is not null)`)}]::int[] as "both",
      array[${each(counted, (stage, previous) => sql`count(*) filter (where ${stage} >= ${previous})`)}]::int[] as timed,
      array[${each(counted, medianDays)}] as days
    from (${firstTimes(selection)}) journeys
    group by rollup (source)
    order by grouping(source) desc, people desc, source`,
  );
  // A rollup yields its total even when there are no rows.
  const [everybody, ...bySource] = rows as [Tally, ...Tally[]];
  return {
    ...figuresOf(counted, everybody),
    admissionSteps: await readAdmissionSteps(scope, selection),
    sources: bySource.map((tally) => ({ source: tally.source ?? "unknown", ...figuresOf(counted, tally) })),
  };
}

export const getFunnel = procedure({
  access: ["reports.read"],
  route: "GET /reports/funnel",
  summary: "How many reach each stage, how long it takes, and by source; the dates select by a person's first step",
})
  .input(reportFilters)
  .output(funnel)
  .handler(({ input, context }) => readFunnel(context, input));

export const exportFunnel = procedure({
  access: ["reports.read"],
  route: "GET /reports/funnel/export",
  summary: "Export the funnel, with a row per source and stage",
  ...CSV_ROUTE,
})
  .input(reportFilters)
  .output(download)
  .handler(async ({ input, context }) => {
    const { stages, sources, admissionSteps } = await readFunnel(context, input);
    const { lists } = await readSettings(context.db);
    const groups = [
      { name: "All sources", stages },
      ...sources.map((group) => ({ name: sourceLabel(lists, group.source), stages: group.stages })),
    ];
    type Line = Omit<StageFigures, "stage" | "reached"> & { name: string; title: string; reached: Ratio | null };
    const ofSteps = admissionSteps.map(({ courseName, title, done, medianDays }) => ({
      ...{ name: "All sources", title: `${courseName}, step: ${title}`, reached: null },
      ...{ fromPrevious: done, medianDays, timed: medianDays === null ? 0 : done.numerator },
    }));
    return csvOf<Line>(
      "funnel",
      {
        Source: (line) => line.name,
        Stage: (line) => line.title,
        ...ratioColumns<Line>("Reached", (line) => line.reached),
        ...ratioColumns<Line>("From the stage before", (line) => line.fromPrevious),
        "Median days from the stage before": (line) => line.medianDays,
        "People in the median": (line) => line.timed,
      },
      [
        ...groups.flatMap((group) =>
          group.stages.map((figures) => ({ ...figures, name: group.name, title: FUNNEL_STAGES[figures.stage] })),
        ),
        ...ofSteps,
      ],
    );
  });
