import { IconFilter } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Framing } from "~/features/reports/filters";
import type { Funnel } from "~/features/reports/funnel";
import { FunnelView } from "~/features/reports/ui/funnel-view";
import { ReportFrame } from "~/features/reports/ui/report-frame";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/funnel";
import { loadFraming } from "./framing";

export async function loader(args: Route.LoaderArgs): Promise<{ framing: Framing; funnel: Funnel }> {
  const framing = await loadFraming(args);
  return { framing, funnel: await args.context.api.funnel.getFunnel(framing.filters) };
}

export default function FunnelReport({ loaderData: { framing, funnel } }: Route.ComponentProps): ReactNode {
  return (
    <ReportFrame
      title="Funnel"
      lead="How many reach each stage, how long it takes, and where they came from."
      framing={framing}
      datesOf="First step"
      csv="/api/v1/reports/funnel/export"
    >
      {funnel.people > 0 ? (
        <FunnelView funnel={funnel} />
      ) : (
        <Panel>
          <EmptyState icon={IconFilter} title="Nobody to count">
            People appear here once they apply, take an assessment or are imported into a cohort, if the filters match
            them.
          </EmptyState>
        </Panel>
      )}
    </ReportFrame>
  );
}
