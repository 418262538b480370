import { IconUsers } from "@tabler/icons-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "react-router";
import * as z from "zod";
import { hiringManagerInput } from "~/features/accounts/schemas";
import { InviteDialog } from "~/features/accounts/ui/invite-dialog";
import { HiringManagerForm } from "~/features/accounts/ui/partner-form";
import { STAGES, type Stage } from "~/features/candidates/stages";
import { InterviewAgenda } from "~/features/interviews/ui/interview-views";
import { WaitingRequests } from "~/features/privacy/ui/requests";
import type { Overview } from "~/features/reports/schemas";
import { FirstStepsPanel } from "~/features/reports/ui/first-steps";
import { CoursesPanel, MakeUpPanel } from "~/features/reports/ui/make-up";
import { WarningsLine } from "~/features/reports/ui/operator-warnings";
import { useViewer } from "~/pages/viewer";
import { Bars } from "~/ui/bars";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { PageLink, useMay } from "~/ui/rights";
import { usePart } from "~/ui/school";
import { Stats } from "~/ui/stats";
import { Columns, EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/dashboard";
import { taskForms } from "./desk-forms";
import { HomeTabs } from "./home-tabs";
import type { Today } from "./today";
import { loadToday } from "./today";
import {
  AdmissionWork,
  ApplicantsPanel,
  AtRiskPanel,
  ClassesPanel,
  LooseEndsPanel,
  MentionsPanel,
  MessagesPanel,
  OverduePanel,
  PaymentsPanel,
  RegistersPanel,
  TasksPanel,
  ToConfirmPanel,
} from "./today-panels";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ context }: Route.LoaderArgs): Promise<Today> {
  return loadToday(context);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { accounts, reports } = args.context.api;
  return submitForm(args, {
    ...taskForms(args.context),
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
        <PageLink to="/admin/candidates/import">import a spreadsheet</PageLink>. Charts and interviews then appear here.
      </EmptyState>
    </Panel>
  );
}

const listOf = (stage: Stage): string => `/admin_view_candidates?stage=${stage}`;

/** What others are waiting for. */
function statsOf({
  applicants,
  overview,
  organizations,
  messages,
  interviews,
  overdue,
}: Today): ComponentProps<typeof Stats>["items"] {
  const urgent = (label: string, value: number, to: string) => ({ label, value, to, urgent: true });
  const waiting = overview?.awaitingApproval ?? 0;
  return [
    applicants &&
      urgent(
        `Applicants to decide on${applicants.overdue > 0 ? `, ${applicants.overdue} overdue` : ""}`,
        applicants.total,
        "/admin/admissions",
      ),
    organizations &&
      urgent(waiting === 1 ? "Organization to approve" : "Organizations to approve", waiting, "/view_partners"),
    messages && urgent("Messages to answer", messages.total, "/contact_messages?state=open"),
    overdue?.total
      ? urgent(overdue.total === 1 ? "Overdue payment" : "Overdue payments", overdue.total, "/admin/payments/overdue")
      : undefined,
    interviews &&
      (interviews.held > 0
        ? urgent(
            interviews.held === 1 ? "Inquiry to approve" : "Inquiries to approve",
            interviews.held,
            "/admin/interviews?state=held",
          )
        : { label: "Open interviews", value: interviews.total, to: "/admin/interviews" }),
  ].flatMap((stat) => stat ?? []);
}

function StagesPanel({ stages }: Overview): ReactNode {
  const assesses = usePart("assessments");
  const bars = stages
    .filter(({ stage, count }) => assesses || stage !== "assessed" || count > 0)
    .map(({ stage, count }) => ({
      key: stage,
      label: <Link to={listOf(stage)}>{STAGES[stage]}</Link>,
      value: count,
    }));
  return (
    <Panel title="Candidates by stage">
      <Bars caption="Candidates by stage" bars={bars} max={Math.max(...stages.map(({ count }) => count))} />
    </Panel>
  );
}

export default function Dashboard({ loaderData: today }: Route.ComponentProps): ReactNode {
  const { overview, makeUp, firstSteps, failed, erasures, interviews, organizations } = today;
  const may = useMay();
  const stats = statsOf(today);
  const anybody = may("people.read") && overview?.stages.some(({ count }) => count > 0);

  return (
    <>
      <PageHeader title="Dashboard" lead={`Hello ${useViewer().first}. This is what needs you today.`} />
      <HomeTabs />
      {firstSteps && <FirstStepsPanel {...firstSteps} />}
      {overview && failed && <WarningsLine {...overview} failed={failed} />}
      {erasures && <WaitingRequests waiting={erasures} />}
      {stats.length > 1 && <Stats items={stats} />}
      <TasksPanel {...today} />
      <MentionsPanel {...today} />
      <ApplicantsPanel {...today} />
      <AdmissionWork {...today} />
      <RegistersPanel {...today} />
      <AtRiskPanel {...today} />
      <ClassesPanel {...today} />
      <LooseEndsPanel {...today} />
      <ToConfirmPanel {...today} />
      <OverduePanel {...today} />
      <PaymentsPanel {...today} />
      <MessagesPanel {...today} />
      {interviews && interviews.items.length > 0 && (
        <Panel title="Next interviews">
          <InterviewAgenda interviews={interviews.items} viewer="staff" />
        </Panel>
      )}
      {!anybody && may("people.read") && <NobodyYet />}
      {anybody &&
        overview &&
        may("reports.read") &&
        (makeUp ? (
          <Columns side={<StagesPanel {...overview} />}>
            <MakeUpPanel makeUp={makeUp} />
            <CoursesPanel makeUp={makeUp} />
          </Columns>
        ) : (
          <StagesPanel {...overview} />
        ))}
      {organizations && (
        <div>
          <InviteDialog label="Add a Hiring Manager" secondary>
            {(form) => <HiringManagerForm form={form} organizations={organizations} />}
          </InviteDialog>
        </div>
      )}
    </>
  );
}
