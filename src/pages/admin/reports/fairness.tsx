import { IconScale } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type FairnessReport, fairnessQuery } from "~/features/reports/fairness/schemas";
import type { Framing } from "~/features/reports/filters";
import { FairnessView } from "~/features/reports/ui/fairness-view";
import { ReportFrame } from "~/features/reports/ui/report-frame";
import { readQuery } from "~/ui/lists/listing";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/fairness";
import { loadFraming } from "./framing";

export async function loader(
  args: Route.LoaderArgs,
): Promise<{ framing: Framing; report: FairnessReport; passPercent: number | undefined }> {
  const framing = await loadFraming(args);
  const { passPercent } = readQuery(args.request, fairnessQuery);
  return {
    framing,
    passPercent,
    report: await args.context.api.fairness.getFairness({ ...framing.filters, passPercent }),
  };
}

export default function Fairness({ loaderData: { framing, report, passPercent } }: Route.ComponentProps): ReactNode {
  return (
    <ReportFrame
      title="Fairness"
      lead="Whether any group gets through a step much less often than another."
      framing={framing}
      datesOf="First step"
      csv="/api/v1/reports/fairness/export"
      keep={passPercent === undefined ? {} : { passPercent: String(passPercent) }}
    >
      {report.steps.some(({ selected }) => selected?.denominator !== 0) ? (
        <FairnessView report={report} filters={framing.filters} passPercent={passPercent} />
      ) : (
        <Panel>
          <EmptyState icon={IconScale} title="Nobody to compare">
            People appear here once they have a result or a decision, if the filters match them.
          </EmptyState>
        </Panel>
      )}
    </ReportFrame>
  );
}
