import { IconPuzzle } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Framing } from "~/features/reports/filters";
import type { SkillGapsReport } from "~/features/reports/skill-gaps/schemas";
import { ReportFrame } from "~/features/reports/ui/report-frame";
import { SkillGapsView } from "~/features/reports/ui/skill-gaps-view";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/skill-gaps";
import { loadFraming } from "./framing";

export async function loader(args: Route.LoaderArgs): Promise<SkillGapsReport & { framing: Framing }> {
  const framing = await loadFraming(args);
  return { framing, ...(await args.context.api.skillGaps.getSkillGaps(framing.filters)) };
}

export default function SkillGaps({ loaderData: { framing, programmes } }: Route.ComponentProps): ReactNode {
  const withFigures = programmes.filter(({ skills, ratings }) => skills.length + ratings.length > 0);
  return (
    <ReportFrame
      title="What employers miss"
      lead="The skills they ask for against those that students have, and where interviews go worst."
      framing={framing}
      datesOf="Posted or rated"
      csv="/api/v1/reports/skill-gaps/export"
    >
      {withFigures.length > 0 ? (
        <SkillGapsView programmes={withFigures} />
      ) : (
        <Panel>
          <EmptyState icon={IconPuzzle} title="Nothing from employers">
            Their requirements and interview feedback appear here, if the filters match them.
          </EmptyState>
        </Panel>
      )}
    </ReportFrame>
  );
}
