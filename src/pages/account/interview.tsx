import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Interview } from "~/features/interviews/schemas";
import { AddToCalendar, EndNotice, InterviewFacts } from "~/features/interviews/ui/interview-facts";
import { InterviewAction, InterviewStatus } from "~/features/interviews/ui/interview-views";
import { useViewer } from "~/pages/visit";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/interview";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<Interview> {
  return api.interviews.getInterview(params);
}

export default function InterviewPage({ loaderData: interview }: Route.ComponentProps): ReactNode {
  const { role } = useViewer();
  const { id, state, over, can, requirement } = interview;
  const isStudent = role === "student";
  return (
    <>
      <PageHeader
        title={`Interview with ${isStudent ? interview.company : interview.candidate.name}`}
        back={{ label: "Interviews", to: isStudent ? "/student_scheduled_interviews" : "/scheduledinterviews" }}
      >
        {state === "booked" && !over && <AddToCalendar href={`/api/v1/interviews/${id}/invitation`} />}
        {can.offerAgain && (
          <Button component={Link} to={`/interviews/${id}`} variant="default">
            Reschedule or cancel
          </Button>
        )}
        <InterviewAction interview={interview} viewer={role} />
      </PageHeader>
      <Panel title="Details" aside={<InterviewStatus interview={interview} />}>
        <InterviewFacts interview={interview} more={{ Location: requirement?.location }} />
        <EndNotice interview={interview} />
      </Panel>
    </>
  );
}
