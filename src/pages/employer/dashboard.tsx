import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import { NOT_GRADED } from "~/features/candidates/ui/grades";
import type { CandidateSummary } from "~/features/candidates/views";
import type { Interview } from "~/features/interviews/schemas";
import { EmployerWelcome, type WelcomeFacts } from "~/features/interviews/ui/employer-welcome";
import { InterviewAgenda } from "~/features/interviews/ui/interview-views";
import type { Handover, Pipeline } from "~/features/placements/schemas";
import { AwaitingOffer } from "~/features/placements/ui/awaiting-offer";
import { PipelinePanel } from "~/features/placements/ui/pipeline-panel";
import { profilePath } from "~/features/talent/paths";
import { useViewer } from "~/pages/viewer";
import type { List } from "~/platform/lists";
import { fullName } from "~/platform/names";
import { say } from "~/platform/words";
import { Button } from "~/ui/kit/button";
import { Notice } from "~/ui/notice";
import { Person } from "~/ui/person";
import { Stats } from "~/ui/stats";
import { Columns, EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/dashboard";
import { loadOverview, type Overview, OverviewPanels } from "./overview";
import { welcomeFacts } from "./welcome-facts";

interface Dashboard {
  overview: Overview;
  best: List<CandidateSummary>;
  interviews: List<Interview>;
  pipelines: Pipeline[];
  waiting: Handover[];
  saved: number;
  requirements: number;
}

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Dashboard | WelcomeFacts> {
  // Somebody who has just given feedback has found their way without the welcome, and may have an offer to make.
  const afterFeedback = new URL(request.url).searchParams.has("feedback");
  if (!afterFeedback && !(await api.interviews.getCalendarChoice()).option) return welcomeFacts(api);
  return {
    overview: await loadOverview(request, api, "employer"),
    best: await api.candidates.listCandidates({ sort: "grade", pageSize: 5 }),
    interviews: await api.interviews.listInterviews({ open: true, pageSize: 6 }),
    pipelines: (await api.placements.getPipelines()).items,
    waiting: (await api.placements.listHandovers({ needs: "offer" })).items,
    saved: (await api.candidates.listCandidates({ saved: true, pageSize: 1 })).total,
    requirements: (await api.talent.listRequirements({ pageSize: 1 })).total,
  };
}

function TopCandidates({ candidates }: { candidates: CandidateSummary[] }): ReactNode {
  return (
    <Panel title="Highest grades">
      {candidates.length === 0 && <EmptyState icon={IconUsers} title="No candidates yet" />}
      {candidates.map((candidate) => (
        <Person
          key={candidate.id}
          name={fullName(candidate)}
          photoUrl={candidate.photoUrl}
          label={<Link to={profilePath(candidate.id)}>{fullName(candidate)}</Link>}
          detail={`${candidate.title} · ${candidate.grades[0] ?? say(NOT_GRADED)}`}
        />
      ))}
    </Panel>
  );
}

export default function EmployerDashboard({ loaderData }: Route.ComponentProps): ReactNode {
  const viewer = useViewer();
  const [params] = useSearchParams();
  if ("chosen" in loaderData) return <EmployerWelcome name={fullName(viewer)} facts={loaderData} />;
  const { best, interviews, saved, requirements, overview } = loaderData;
  return (
    <>
      <PageHeader title="Dashboard" lead={`Hiring at ${viewer.organization}.`}>
        <Button component={Link} to="/View_Candidates">
          Browse candidates
        </Button>
      </PageHeader>
      {params.has("feedback") && (
        <Notice tone="good">Your feedback is saved, and the candidate has been told your decision.</Notice>
      )}
      <AwaitingOffer handovers={loaderData.waiting} />
      <Stats
        items={[
          { label: "Open interviews", value: interviews.total, to: "/scheduledinterviews", urgent: true },
          { label: "Candidates available", value: best.total, to: "/View_Candidates" },
          { label: "Saved by you", value: saved, to: "/Saved_Candidates" },
          {
            label: requirements === 1 ? "Hiring requirement" : "Hiring requirements",
            value: requirements,
            to: "/Hiring_Requirements",
          },
        ]}
      />
      <Columns side={<TopCandidates candidates={best.items} />}>
        <Panel title="Next interviews">
          <InterviewAgenda interviews={interviews.items} viewer="employer" />
        </Panel>
      </Columns>
      <PipelinePanel pipelines={loaderData.pipelines} />
      <OverviewPanels {...overview} />
    </>
  );
}
