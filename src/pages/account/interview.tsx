import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Interview } from "~/features/interviews/schemas";
import { InterviewAction, InterviewFacts, InterviewStatus } from "~/features/interviews/ui/interview-views";
import { useViewer } from "~/pages/visit";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/interview";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<Interview> {
  return api.interviews.getInterview(params);
}

export default function InterviewPage({ loaderData: interview }: Route.ComponentProps): ReactNode {
  const isStudent = useViewer().role === "student";
  return (
    <>
      <PageHeader
        title={`Interview with ${isStudent ? interview.company : interview.candidate.name}`}
        back={{ label: "Interviews", to: isStudent ? "/student_scheduled_interviews" : "/scheduledinterviews" }}
      >
        <InterviewAction interview={interview} />
      </PageHeader>
      <Panel title="Details" aside={<InterviewStatus interview={interview} />}>
        <InterviewFacts interview={interview} />
        {interview.state === "booked" && !interview.meetingUrl && (
          <Text c="dimmed">No meeting link was given for this interview.</Text>
        )}
      </Panel>
    </>
  );
}
