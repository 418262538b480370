import { holdsGrant, openAnswers } from "~/features/accounts/server/grants";
import { type MeasureLine, measureLines } from "~/features/funders/measures";
import { type FunderFigures, funderFilters, funderQuery, funderReport } from "~/features/funders/report-schemas";
import type { Grant } from "~/features/funders/schemas";
import type { ActorScope, RequestScope } from "~/platform/server/context";
import { forbidden } from "~/platform/server/errors";
import { type Cell, CSV_ROUTE, csvOf } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { hashToken } from "~/platform/server/tokens";
import { spentUnder } from "./charges";
import { countFigures } from "./figures";
import { participantsOf } from "./participants";

export async function demandAnswers(
  scope: RequestScope & ActorScope,
  action: Parameters<typeof openAnswers>[1],
): Promise<void> {
  if (!(await openAnswers(scope, action)))
    throw forbidden("This takes the special permission to read self-identification.");
}

export const versionOf = ({ groups: _, ...figures }: FunderFigures, grant: Grant | undefined): string =>
  hashToken(JSON.stringify([figures, grant?.targets])).slice(0, 16);

export const getFunderReport = procedure({
  access: ["funders.manage"],
  route: "GET /reports/funder",
  summary:
    "The measures that funders ask for, and what is missing from them. A quarter counts in the period that holds its last day",
})
  .input(funderQuery)
  .output(funderReport)
  .handler(async ({ input, context }) => {
    if (input.byGroup) await demandAnswers(context, "self_identification.figures_read");
    const participants = await participantsOf(context, input);
    const { grant, selection } = participants;
    const { figures, gaps } = await countFigures(context, participants, input);
    const spent = grant && {
      ...grant,
      scholarshipCents: await spentUnder(context, grant, "scholarship", selection.dayInPeriod),
      helpCents: await spentUnder(context, grant, "help", selection.dayInPeriod),
    };
    return {
      ...figures,
      gaps,
      grant: spent ?? null,
      mayReadAnswers: await holdsGrant(context),
      version: versionOf(figures, grant),
    };
  });

export const MEASURE_COLUMNS: Record<string, (line: MeasureLine) => Cell> = {
  Measure: ({ label }) => label,
  Result: ({ amount }) => (amount === null ? null : Math.round(100 * amount) / 100),
  Target: ({ target }) => target ?? null,
  Numerator: ({ of }) => of?.numerator ?? null,
  Denominator: ({ of }) => of?.denominator ?? null,
  "In words": ({ words }) => `${words.amount}: ${words.basis}`,
};

export const exportFunderReport = procedure({
  access: ["funders.manage"],
  route: "GET /reports/funder/export",
  summary: "Export the funder's measures as they stand, a row for each",
  ...CSV_ROUTE,
})
  .input(funderFilters)
  .output(download)
  .handler(async ({ input, context }) => {
    const participants = await participantsOf(context, input);
    const { figures } = await countFigures(context, participants, { ...input, byGroup: false });
    const { currency } = await readSettings(context.db);
    return csvOf(
      "funder-report",
      MEASURE_COLUMNS,
      measureLines({ figures, currency, targets: participants.grant?.targets ?? {} }),
    );
  });
