import { IconChecklist } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { EntranceReport } from "~/features/reports/entrance/schemas";
import type { Framing } from "~/features/reports/filters";
import { EntranceView } from "~/features/reports/ui/entrance-view";
import { ReportFrame } from "~/features/reports/ui/report-frame";
import { Notice } from "~/ui/notice";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/entrance-test";
import { loadFraming } from "./framing";

export async function loader(args: Route.LoaderArgs): Promise<{ framing: Framing; report: EntranceReport }> {
  const framing = await loadFraming(args);
  return { framing, report: await args.context.api.entranceTest.getEntranceTest(framing.filters) };
}

export default function EntranceTest({ loaderData: { framing, report } }: Route.ComponentProps): ReactNode {
  return (
    <ReportFrame
      title="Does the entrance test work?"
      lead="How each question behaves, and how people with each score went on."
      framing={framing}
      datesOf="Handed in"
      csv="/api/v1/reports/entrance-test/export"
    >
      {framing.filters.cohortId && (
        <Notice tone="warm">
          A cohort holds only people who were admitted. Without the low scores, questions look easier and the test less
          reliable than they are, so judge it by dates.
        </Notice>
      )}
      {report.assessments.length > 0 ? (
        <EntranceView report={report} />
      ) : (
        <Panel>
          <EmptyState icon={IconChecklist} title="No results to study">
            Each person's first marked attempt counts here, if the filters match it.
          </EmptyState>
        </Panel>
      )}
    </ReportFrame>
  );
}
