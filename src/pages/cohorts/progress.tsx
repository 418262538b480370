import type { ReactNode } from "react";
import type { Cohort } from "~/features/school/schemas";
import type { Progress } from "~/features/training/roster-schemas";
import { CohortHeader } from "~/features/training/ui/cohort-header";
import { ProgressChart } from "~/features/training/ui/progress-chart";
import { Text } from "~/ui/kit/text";
import { ExportButton } from "~/ui/lists/export-button";
import { Panel } from "~/ui/surfaces";
import type { Route } from "./+types/progress";

export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ cohort: Cohort; progress: Progress }> {
  return { cohort: await api.training.getCohort(params), progress: await api.training.getCohortProgress(params) };
}

export default function CohortProgress({ loaderData: { cohort, progress } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <CohortHeader cohort={cohort}>
        <ExportButton from={`/api/v1/cohorts/${cohort.id}/progress/export`} />
      </CohortHeader>
      <Panel title="Mean grade by skill">
        <ProgressChart caption="Mean grade by skill and week" progress={progress} />
        <Text size="sm" c="dimmed">
          Each point is the mean of those who had a grade at the end of that week. Open a name in the gradebook for one
          student.
        </Text>
      </Panel>
    </>
  );
}
