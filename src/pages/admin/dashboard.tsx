import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { STAGE_FILTERS, STAGES, type Stage } from "~/features/candidates/stages";
import type { Interview } from "~/features/interviews/schemas";
import { InterviewAgenda } from "~/features/interviews/ui/interview-views";
import type { Overview } from "~/features/reports/schemas";
import type { List } from "~/platform/lists";
import { Bars } from "~/ui/bars";
import { useSchool } from "~/ui/school";
import { Stats } from "~/ui/stats";
import { Columns, Notice, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/dashboard";

export async function loader({
  context: { api },
}: Route.LoaderArgs): Promise<Overview & { interviews: List<Interview> }> {
  return {
    ...(await api.reports.getOverview()),
    interviews: await api.interviews.listInterviews({ open: true, pageSize: 6 }),
  };
}

function MailWarnings({ mail: { delivered, delayed, refused } }: Pick<Overview, "mail">): ReactNode {
  const { demo } = useSchool();
  return (
    <>
      {!delivered && (
        <Notice tone="warm" title="Mail is not being delivered">
          {demo ? "A demo never sends mail." : "Set SMTP_URL and restart to deliver it."} Everything that would have
          been sent is in the <Link to="/admin/mailbox">local mailbox</Link>.
        </Notice>
      )}
      {delayed > 0 && (
        <Notice tone="bad" title="Mail is held up">
          Messages waiting for the mail server: {delayed}. They are retried by themselves; if this lasts, check SMTP_URL
          and MAIL_FROM.
        </Notice>
      )}
      {refused > 0 && (
        <Notice tone="warm" title="Some mail was refused">
          Messages that the mail server refused in the last week: {refused}. Their addresses may be mistyped.
        </Notice>
      )}
    </>
  );
}

const listOf = (stage: keyof typeof STAGE_FILTERS): string => `/admin_view_candidates?stage=${stage}`;

export default function AdminDashboard({
  loaderData: { stages, awaitingSeat, mail, interviews },
}: Route.ComponentProps): ReactNode {
  const countOf = (wanted: Stage): number => stages.find(({ stage }) => stage === wanted)?.count ?? 0;
  const bars = stages.map(({ stage, count }) => ({
    key: stage,
    label: <Link to={listOf(stage)}>{STAGES[stage]}</Link>,
    value: count,
  }));
  return (
    <>
      <PageHeader title="Dashboard" lead={`Where everyone at ${useSchool().name} stands today.`}>
        <Button component={Link} to="/admin_view_candidates">
          Find a candidate
        </Button>
      </PageHeader>
      <MailWarnings mail={mail} />
      <Stats
        items={[
          { label: STAGE_FILTERS.awaitingSeat, value: awaitingSeat, to: listOf("awaitingSeat"), urgent: true },
          { label: "Applied, not yet assessed", value: countOf("applied"), to: listOf("applied") },
          { label: STAGES.enrolled, value: countOf("enrolled"), to: listOf("enrolled") },
          { label: "Open interviews", value: interviews.total, to: "/admin/interviews" },
        ]}
      />
      <Columns
        side={
          <Panel title="Candidates by stage">
            <Bars caption="Candidates by stage" bars={bars} max={Math.max(...stages.map(({ count }) => count))} />
          </Panel>
        }
      >
        <Panel title="Next interviews">
          <InterviewAgenda interviews={interviews.items} viewer="admin" />
        </Panel>
      </Columns>
    </>
  );
}
