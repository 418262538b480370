import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Interview } from "~/features/interviews/schemas";
import { InterviewAgenda } from "~/features/interviews/ui/interview-views";
import type { Handover } from "~/features/placements/schemas";
import { AwaitingOffer } from "~/features/placements/ui/awaiting-offer";
import { useViewer } from "~/pages/viewer";
import type { List } from "~/platform/lists";
import { Button } from "~/ui/kit/button";
import { Stats } from "~/ui/stats";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/hr-dashboard";
import { loadOverview, type Overview, OverviewPanels } from "./overview";

interface Dashboard {
  interviews: List<Interview>;
  waiting: Handover[];
  requirements: number;
  overview: Overview;
}

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Dashboard> {
  return {
    overview: await loadOverview(request, api, "hr"),
    interviews: await api.interviews.listInterviews({ open: true, pageSize: 8 }),
    waiting: (await api.placements.listHandovers({ needs: "offer" })).items,
    requirements: (await api.talent.listRequirements({ pageSize: 1 })).total,
  };
}

export default function HrDashboard({
  loaderData: { interviews, waiting, requirements, overview },
}: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader title="HR dashboard" lead={`Hiring at ${useViewer().organization}.`}>
        <Button component={Link} to="/hr_info" variant="default">
          How it works
        </Button>
      </PageHeader>
      <AwaitingOffer handovers={waiting} />
      <Stats
        items={[
          { label: "Open interviews", value: interviews.total, to: "/scheduledinterviews" },
          { label: "Hiring requirements", value: requirements, to: "/Hiring_Requirements" },
        ]}
      />
      <Panel title="Next interviews">
        <InterviewAgenda interviews={interviews.items} viewer="hr" />
      </Panel>
      <OverviewPanels {...overview} />
    </>
  );
}
