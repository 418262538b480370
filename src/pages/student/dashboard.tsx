import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { redirect } from "react-router";
import { Grades } from "~/features/candidates/ui/grades";
import type { CandidateProfile } from "~/features/candidates/views";
import type { Interview } from "~/features/interviews/schemas";
import { InterviewAgenda } from "~/features/interviews/ui/interview-views";
import type { Standing } from "~/features/reports/schemas";
import { Tracker } from "~/features/reports/ui/tracker";
import { formatDate } from "~/platform/time";
import { Columns, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/dashboard";

interface Dashboard {
  profile: CandidateProfile;
  standing: Standing;
  interviews: Interview[];
}

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<Dashboard> {
  const id = (await api.auth.getSession()).user?.candidateId;
  if (!id) throw redirect("/");
  return {
    profile: await api.candidates.getProfile({ id }),
    standing: await api.reports.getStanding({ id }),
    interviews: (await api.interviews.listInterviews({ open: true })).items,
  };
}

export default function StudentDashboard({
  loaderData: { profile, standing, interviews },
}: Route.ComponentProps): ReactNode {
  const { cohort } = standing;
  return (
    <>
      <PageHeader
        title="Student Dashboard"
        lead={`Hello, ${profile.first}. Here is where you stand in ${profile.courseName}.`}
      />
      <Columns
        side={
          <Panel title="Application tracker">
            <Tracker reached={standing.reached} />
          </Panel>
        }
      >
        <Panel title="Interviews">
          <InterviewAgenda interviews={interviews} viewer="student" />
        </Panel>
        <Panel title={cohort?.name ?? "Your cohort"}>
          <Text c="dimmed" size="sm">
            {cohort
              ? `${formatDate(cohort.startsOn)} – ${formatDate(cohort.endsOn)}`
              : "You have no seat yet. The school will write to you when it has decided."}
          </Text>
          {cohort && <Grades candidate={profile} />}
        </Panel>
      </Columns>
    </>
  );
}
