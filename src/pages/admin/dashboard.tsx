import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import * as z from "zod";
import { hiringManagerInput } from "~/features/accounts/schemas";
import { InviteDialog } from "~/features/accounts/ui/invite-dialog";
import { HiringManagerForm } from "~/features/accounts/ui/partner-form";
import type { Organization } from "~/features/accounts/views";
import type { CaseCounts } from "~/features/admissions/queue-schemas";
import { STAGES, type Stage } from "~/features/candidates/stages";
import type { Interview } from "~/features/interviews/schemas";
import { InterviewAgenda } from "~/features/interviews/ui/interview-views";
import type { ErasureRequest } from "~/features/privacy/schemas";
import { WaitingRequests } from "~/features/privacy/ui/requests";
import type { FirstSteps } from "~/features/reports/first-steps";
import type { FailedJobs, InboxCounts, MakeUp, Overview } from "~/features/reports/schemas";
import { FirstStepsPanel } from "~/features/reports/ui/first-steps";
import { CoursesPanel, MakeUpPanel } from "~/features/reports/ui/make-up";
import { WarningsLine } from "~/features/reports/ui/operator-warnings";
import type { TrainingAttention } from "~/features/training/roster-schemas";
import { AttentionPanel } from "~/features/training/ui/attention";
import type { List } from "~/platform/lists";
import { Bars } from "~/ui/bars";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { useSchool } from "~/ui/school";
import { Stats } from "~/ui/stats";
import { Columns, EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/dashboard";

export { clientAction } from "~/ui/forms/client-action";

interface DashboardPage extends Overview {
  interviews: List<Interview>;
  organizations: Organization[];
  inbox: InboxCounts;
  queue: CaseCounts;
  failed: FailedJobs[];
  makeUp: MakeUp;
  firstSteps: FirstSteps;
  held: number;
  erasures: List<ErasureRequest>;
  attention: TrainingAttention;
}

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<DashboardPage> {
  // In a large school these take longest, so they run side by side.
  const [overview, makeUp, attention, queue] = await Promise.all([
    api.reports.getOverview(),
    api.reports.getMakeUp(),
    api.training.getTrainingAttention(),
    api.admissions.countCases(),
  ]);
  return {
    ...{ ...overview, makeUp, attention, queue },
    interviews: await api.interviews.listInterviews({ open: true, pageSize: 6 }),
    held: (await api.interviews.listInterviews({ state: "held", pageSize: 1 })).total,
    erasures: await api.privacy.listErasureRequests({ state: "open", pageSize: 1 }),
    firstSteps: await api.reports.getFirstSteps(),
    inbox: await api.reports.countInbox(),
    failed: (await api.reports.listFailedJobs()).items,
    organizations: (await api.accounts.listOrganizations()).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { accounts, reports } = args.context.api;
  return submitForm(args, {
    add: withForm(hiringManagerInput, accounts.addPartner),
    dismiss: withForm(z.object({}), () => reports.dismissFirstSteps()),
  });
}

/** In place of charts that would show only zeros. */
function NobodyYet(): ReactNode {
  return (
    <Panel>
      <EmptyState icon={IconUsers} title="Nobody is on record yet">
        Share your <Link to="/future-cohorts">application form</Link>, or{" "}
        <Link to="/admin/candidates/import">import a spreadsheet</Link>. Charts and interviews then appear here.
      </EmptyState>
    </Panel>
  );
}

const listOf = (stage: Stage): string => `/admin_view_candidates?stage=${stage}`;

export default function AdminDashboard({
  loaderData: {
    stages,
    queue,
    awaitingApproval,
    inbox,
    mail,
    interviews,
    organizations,
    failed,
    makeUp,
    attention,
    firstSteps,
    held,
    erasures,
    callsHaveRelay,
  },
}: Route.ComponentProps): ReactNode {
  const bars = stages.map(({ stage, count }) => ({
    key: stage,
    label: <Link to={listOf(stage)}>{STAGES[stage]}</Link>,
    value: count,
  }));
  return (
    <>
      <PageHeader title="Dashboard" lead={`Where everyone at ${useSchool().name} stands today.`}>
        <InviteDialog label="Add a Hiring Manager">
          {(form) => <HiringManagerForm form={form} organizations={organizations} />}
        </InviteDialog>
      </PageHeader>
      <FirstStepsPanel {...firstSteps} />
      <WarningsLine {...{ mail, callsHaveRelay, failed }} />
      <WaitingRequests waiting={erasures} />
      <Stats
        items={[
          {
            label: queue.overdue > 0 ? `Applicants to decide on, ${queue.overdue} overdue` : "Applicants to decide on",
            value: queue.states.ready,
            to: "/admin/admissions",
            urgent: true,
          },
          {
            label: awaitingApproval === 1 ? "Organization to approve" : "Organizations to approve",
            value: awaitingApproval,
            to: "/view_partners",
            urgent: true,
          },
          { label: "Messages to answer", value: inbox.messages, to: "/contact_messages?state=open", urgent: true },
          held > 0
            ? {
                label: held === 1 ? "Inquiry to approve" : "Inquiries to approve",
                value: held,
                to: "/admin/interviews?state=held",
                urgent: true,
              }
            : { label: "Open interviews", value: interviews.total, to: "/admin/interviews" },
        ]}
      />

      {stages.every(({ count }) => count === 0) ? (
        <NobodyYet />
      ) : (
        <Columns
          side={
            <>
              <CoursesPanel makeUp={makeUp} />
              <Panel title="Candidates by stage">
                <Bars caption="Candidates by stage" bars={bars} max={Math.max(...stages.map(({ count }) => count))} />
              </Panel>
            </>
          }
        >
          <AttentionPanel attention={attention} />
          <MakeUpPanel makeUp={makeUp} />
          <Panel title="Next interviews">
            <InterviewAgenda interviews={interviews.items} viewer="admin" />
          </Panel>
        </Columns>
      )}
    </>
  );
}
