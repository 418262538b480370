import { IconChecks } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { type AppLoadContext, Link } from "react-router";
import { UNDERWAY } from "~/features/admissions/case-rules";
import { CASE_STATES, type CaseState } from "~/features/admissions/labels";
import {
  type AdmissionRules,
  type CaseCounts,
  type CaseDetails,
  type CaseSummary,
  caseQuery,
  type DecisionResults,
  decisionInput,
} from "~/features/admissions/queue-schemas";
import type { CaseSteps } from "~/features/admissions/steps/case-schemas";
import { CasePanel } from "~/features/admissions/ui/case-details";
import { DecisionReport } from "~/features/admissions/ui/decision-dialog";
import { Queue } from "~/features/admissions/ui/queue";
import { CaseStepList, Findings, OfferPanel } from "~/features/admissions/ui/steps/case-steps";
import { StepLists } from "~/features/admissions/ui/steps/step-lists";
import type { Appointment } from "~/features/appointments/schemas";
import { AppointmentLines } from "~/features/appointments/ui/appointment-lines";
import type { AttemptReview } from "~/features/assessments/admin-schemas";
import { reviewPath } from "~/features/assessments/labels";
import { AttemptFacts, Dispute, ExtraTimeForm, TaskReviews } from "~/features/assessments/ui/attempt-review";
import { Resume } from "~/features/candidates/ui/profile";
import { promisedDays } from "~/features/school/labels";
import type { Programme } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import { campusFilters, programmeFilter } from "~/features/school/ui/cohort-options";
import type { CohortChoice } from "~/features/training/schemas";
import { loadRights, useViewer } from "~/pages/viewer";
import { uses } from "~/platform/parts";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { unlessMissing } from "~/ui/forms/refusal";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Stack } from "~/ui/kit/layout";
import { Segments } from "~/ui/kit/segments";
import { Text } from "~/ui/kit/text";
import { ExportButton } from "~/ui/lists/export-button";
import { Controls } from "~/ui/lists/list-view";
import { type Listing, loadListing, readQuery } from "~/ui/lists/listing";
import { Pager } from "~/ui/lists/pager";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/queue";
import { AdmissionsHeader } from "./admissions-header";
import { reviewForms } from "./review-forms";
import { stepForms } from "./step-forms";

export { clientAction } from "~/ui/forms/client-action";

const DEFAULTS = { state: "ready" };

interface OpenCase {
  details: CaseDetails;
  attempt: AttemptReview | null;
  progress: CaseSteps;
  meetings: Appointment[];
  /** Null for somebody who may not decide. */
  extraMinutes: number | null;
}

interface QueuePage {
  list: Listing<CaseSummary>;
  counts: CaseCounts;
  open: OpenCase | null;
  programmes: Programme[];
  cohorts: CohortChoice[];
  campuses: Campus[];
  rules: AdmissionRules;
}

async function loadCase(context: AppLoadContext, details: CaseDetails): Promise<OpenCase> {
  const { api } = context;
  const progress = await api.steps.getCaseSteps(details);
  if (!(await loadRights(context))("admissions.decide"))
    return { details, progress, meetings: [], attempt: null, extraMinutes: null };
  const { candidateId } = details;
  return {
    details,
    progress,
    meetings:
      progress.steps.length > 0 ? (await api.appointments.listAppointments({ candidateId, pageSize: 100 })).items : [],
    attempt: details.attemptId ? await api.reviews.reviewAttempt({ id: details.attemptId }) : null,
    extraMinutes: (await api.reviews.getExtraTime({ id: details.candidateId })).minutes,
  };
}

/** Once the open case has been decided it leaves the list, and whoever moves up into its place opens. */
export async function loader({ request, context }: Route.LoaderArgs): Promise<QueuePage> {
  const { api } = context;
  const query = readQuery(request, caseQuery, DEFAULTS);
  // A step stays in the address when another list is chosen.
  const stepId = query.state === "in_step" ? query.stepId : undefined;
  const list = await loadListing(request, caseQuery, api.admissions.listCases, DEFAULTS);
  const read = async (id: string | null | undefined) => (id ? unlessMissing(api.admissions.getCase({ id })) : null);
  const { searchParams } = new URL(request.url);
  const wanted = await read(searchParams.get("case"));
  const successor = list.items[wanted ? Number(searchParams.get("at")) : 0] ?? list.items.at(-1);
  const details =
    wanted && (stepId ? wanted.step?.id === stepId : wanted.state === query.state) ? wanted : await read(successor?.id);
  return {
    list,
    open: details && (await loadCase(context, details)),
    counts: await api.admissions.countCases(),
    programmes: (await api.training.listProgrammes({ withArchived: true })).items,
    cohorts: (await api.training.listCohortChoices()).items,
    campuses: (await api.school.listCampuses()).items,
    rules: await api.admissions.getAdmissionRules(),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, {
    ...reviewForms(args.context),
    ...stepForms(args.context),
    decide: withForm(decisionInput, args.context.api.admissions.decide),
  });
}

/** The chosen tab outlives the case, so that one can go down the queue comparing resumes, or code. */
function Evidence({
  details: { id, application, nameless },
  attempt,
}: Pick<OpenCase, "details" | "attempt">): ReactNode {
  const [tab, setTab] = useState<"resume" | "code">("resume");
  const resume = application && !nameless && <Resume resume={application.resume} />;
  const code = attempt?.answers.some(({ question }) => question.kind === "code") && (
    <Panel key={id} title="Coding tasks">
      <TaskReviews attempt={attempt} />
    </Panel>
  );
  if (!resume || !code) return resume || code;
  return (
    <Stack>
      <Segments label="Evidence" views={{ resume: "Resume", code: "Code" }} value={tab} onChange={setTab} />
      {tab === "resume" ? resume : code}
    </Stack>
  );
}

function CaseView({
  details,
  progress: { steps, findings, offer, signed },
  meetings,
  attempt,
  extraMinutes,
}: OpenCase): ReactNode {
  const decides = extraMinutes !== null;
  const acts = decides && UNDERWAY.includes(details.state);
  const meetingsAt = (stepId: string): ReactNode => (
    <AppointmentLines
      label="Bookings"
      items={meetings.filter((one) => one.stepId === stepId && one.course === details.course)}
    />
  );
  return (
    <Stack>
      <CasePanel details={details} />
      <Findings findings={findings} decides={decides} />
      {offer && <OfferPanel key={offer.id} offer={offer} signed={signed} decides={decides} />}
      {steps.length > 0 && (
        <Panel
          key={details.id}
          title="Steps"
          aside={
            decides && (
              <ActionForm intent="link" values={{ id: details.id }} done="They have been mailed a link to their page.">
                <SubmitButton size="xs" variant="default">
                  Mail them their page
                </SubmitButton>
              </ActionForm>
            )
          }
        >
          <CaseStepList caseId={details.id} steps={steps} acts={acts} meetingsAt={meetingsAt} />
        </Panel>
      )}
      {extraMinutes !== null && (attempt || details.hasAssessment) && (
        <Panel
          key={`${details.id} attempt`}
          title={attempt?.title ?? "Assessment"}
          aside={attempt && <Link to={reviewPath(attempt.id)}>Every answer</Link>}
        >
          {attempt ? (
            <>
              <AttemptFacts attempt={attempt} />
              <Dispute attempt={attempt} />
            </>
          ) : (
            <>
              <Text c="dimmed">Nothing has been handed in yet.</Text>
              <ExtraTimeForm candidateId={details.candidateId} minutes={extraMinutes} />
            </>
          )}
        </Panel>
      )}
      <Evidence details={details} attempt={attempt} />
    </Stack>
  );
}

const ASSESSMENT_LISTS: CaseState[] = ["scoring", "unassessed", "unapplied", "failed"];

export default function AdmissionsQueue({
  loaderData: { list, counts, open, programmes, cohorts, campuses, rules },
}: Route.ComponentProps): ReactNode {
  const school = useSchool();
  const form = useActionForm<DecisionResults>("decide");
  // A school without steps, rules or assessments is not shown their lists.
  const isUsed = (state: CaseState): boolean => {
    if (counts.states[state] > 0) return true;
    if (ASSESSMENT_LISTS.includes(state)) return uses(school, "assessments");
    return state === "in_step" ? counts.steps.length > 0 : state !== "stopped";
  };
  const states = (Object.keys(CASE_STATES) as CaseState[]).filter(isUsed).map((value) => ({
    value,
    label: `${CASE_STATES[value]} (${counts.states[value]})`,
  }));
  return (
    <>
      <AdmissionsHeader
        title="Admissions"
        lead={`Applicants are promised an answer in ${promisedDays(school)}. The longest wait comes first.`}
      >
        <ExportButton from="/api/v1/admission-cases/export" defaults={DEFAULTS} />
      </AdmissionsHeader>
      <Controls
        searchLabel="Search by name or email"
        filters={[
          { name: "state", label: "List", options: states },
          programmeFilter(programmes),
          ...campusFilters(campuses, useViewer()),
        ]}
      />
      <StepLists steps={counts.steps} />
      {form.result && <DecisionReport {...form.result} />}
      {!form.result && counts.overdue > 0 && (
        <Notice tone="warm">Ready for a decision and waiting longer than promised: {counts.overdue}.</Notice>
      )}
      {!form.result && counts.states.scoring > 0 && list.items[0]?.state !== "scoring" && (
        <Notice>
          <Link to="?state=scoring">Waiting for scores: {counts.states.scoring}.</Link> They are ready once their coding
          tasks are scored.
        </Notice>
      )}
      {list.items.length > 0 ? (
        <>
          <Queue items={list.items} open={open?.details ?? null} form={form} cohorts={cohorts} rules={rules}>
            {open && <CaseView {...open} />}
          </Queue>
          <Pager list={list} forget="case" />
        </>
      ) : (
        <Panel>
          <EmptyState icon={IconChecks} title="Nobody here">
            Try another list or other words. People are ready for a decision once they are through their program's
            steps.
          </EmptyState>
        </Panel>
      )}
    </>
  );
}
