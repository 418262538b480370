import { type ReportFilters, reportFilters } from "~/features/reports/filters";
import { OUTCOMES } from "~/features/reports/outcomes/labels";
import { type OutcomeFigures, type OutcomesReport, outcomesReport } from "~/features/reports/outcomes/schemas";
import { ratioColumns } from "~/features/reports/server/csv-columns";
import { selectionOf } from "~/features/reports/server/filters";
import type { ActorScope } from "~/platform/server/context";
import { CSV_ROUTE, csvOf } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { countOutcomes } from "./figures";
import { withPublication } from "./publishing";

async function readOutcomes(scope: ActorScope, filters: ReportFilters): Promise<OutcomesReport> {
  const { cohorts, ...totals } = await countOutcomes(scope, await selectionOf(scope, filters, scope.actor));
  return { ...totals, cohorts: await withPublication(scope, cohorts) };
}

export const getOutcomes = procedure({
  access: ["reports.read"],
  route: "GET /reports/outcomes",
  summary: "Graduation, employment and pay, in total and by cohort; the dates select by a cohort's last day",
})
  .input(reportFilters)
  .output(outcomesReport)
  .handler(({ input, context }) => readOutcomes(context, input));

type Line = OutcomeFigures & { name: string; courseName?: string; endsOn?: string; running?: boolean };

export const exportOutcomes = procedure({
  access: ["reports.read"],
  route: "GET /reports/outcomes/export",
  summary: "Export the outcomes, with a row for the totals and one per cohort",
  ...CSV_ROUTE,
})
  .input(reportFilters)
  .output(download)
  .handler(async ({ input, context }) => {
    const { currency } = await readSettings(context.db);
    const { cohorts, ...totals } = await readOutcomes(context, input);
    const categories = Object.entries(OUTCOMES).map(([code, label]) =>
      ratioColumns<Line>(label, (line) => line.outcomes.find(({ outcome }) => outcome === code)?.share ?? null),
    );
    return csvOf<Line>(
      "outcomes",
      {
        Cohort: (line) => line.name,
        Program: (line) => line.courseName ?? null,
        "Last day": (line) => line.endsOn ?? null,
        State: (line) => (line.running ? "Incomplete, still running" : line.incomplete ? "Incomplete" : "Complete"),
        ...ratioColumns<Line>("Graduation", (line) => line.graduation),
        "Graduates left out as not seeking": (line) => line.notSeeking,
        ...ratioColumns<Line>("In field on day 180", (line) => line.employed180),
        ...ratioColumns<Line>("In field on day 90", (line) => line.employed90),
        ...Object.assign({}, ...categories),
        [`Median base pay in ${currency === "USD" ? "dollars" : currency}`]: (line) =>
          line.medianPayCents === null ? null : line.medianPayCents / 100,
        ...ratioColumns<Line>("Pay reported", (line) => line.payReported),
      },
      [{ ...totals, name: "Total" }, ...cohorts],
    );
  });
