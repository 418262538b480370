import { Stack, Tabs, Text } from "@mantine/core";
import { IconChecks } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { type AppLoadContext, Link } from "react-router";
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
import { CasePanel } from "~/features/admissions/ui/case-details";
import { DecisionReport } from "~/features/admissions/ui/decision-dialog";
import { Queue } from "~/features/admissions/ui/queue";
import type { AttemptReview } from "~/features/assessments/admin-schemas";
import { reviewPath } from "~/features/assessments/labels";
import { AttemptFacts, Dispute, ExtraTimeForm, TaskReviews } from "~/features/assessments/ui/attempt-review";
import { Resume } from "~/features/candidates/ui/profile";
import { promisedDays } from "~/features/school/labels";
import type { Cohort, Programme } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import { campusFilters, programmeFilter } from "~/features/school/ui/programme-options";
import { loadRights } from "~/pages/visit";
import { useActionForm } from "~/ui/forms/action-form";
import { unlessMissing } from "~/ui/forms/refusal";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { ExportButton } from "~/ui/lists/export-button";
import { Controls } from "~/ui/lists/list-view";
import { type Listing, loadAll, loadListing, readQuery } from "~/ui/lists/listing";
import { Pager } from "~/ui/lists/pager";
import { useSchool } from "~/ui/school";
import { EmptyState, Notice, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/queue";
import { AdmissionsHeader } from "./admissions-header";
import { reviewForms } from "./review-forms";

export { clientAction } from "~/ui/forms/client-action";

const DEFAULTS = { state: "ready" };

interface OpenCase {
  details: CaseDetails;
  attempt: AttemptReview | null;
  /** Null for somebody who may not decide. */
  extraMinutes: number | null;
}

interface QueuePage {
  list: Listing<CaseSummary>;
  counts: CaseCounts;
  open: OpenCase | null;
  programmes: Programme[];
  cohorts: Cohort[];
  campuses: Campus[];
  rules: AdmissionRules;
}

async function loadCase(context: AppLoadContext, details: CaseDetails): Promise<OpenCase> {
  const { api } = context;
  if (!(await loadRights(context))("admissions.decide")) return { details, attempt: null, extraMinutes: null };
  return {
    details,
    attempt: details.attemptId ? await api.reviews.reviewAttempt({ id: details.attemptId }) : null,
    extraMinutes: (await api.reviews.getExtraTime({ id: details.candidateId })).minutes,
  };
}

/** Once the open case has been decided it leaves the list, and whoever moves up into its place opens. */
export async function loader({ request, context }: Route.LoaderArgs): Promise<QueuePage> {
  const { api } = context;
  const list = await loadListing(request, caseQuery, api.admissions.listCases, DEFAULTS);
  const read = async (id: string | null | undefined) => (id ? unlessMissing(api.admissions.getCase({ id })) : null);
  const { searchParams } = new URL(request.url);
  const wanted = await read(searchParams.get("case"));
  const successor = list.items[wanted ? Number(searchParams.get("at")) : 0] ?? list.items.at(-1);
  const details =
    wanted && wanted.state === readQuery(request, caseQuery, DEFAULTS).state ? wanted : await read(successor?.id);
  return {
    list,
    open: details && (await loadCase(context, details)),
    counts: await api.admissions.countCases(),
    programmes: (await api.training.listProgrammes({ withArchived: true })).items,
    cohorts: await loadAll(api.training.listCohorts),
    campuses: (await api.school.listCampuses()).items,
    rules: await api.admissions.getAdmissionRules(),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, {
    ...reviewForms(args.context),
    decide: withForm(decisionInput, args.context.api.admissions.decide),
  });
}

/** The chosen tab outlives the case, so that one can go down the queue comparing resumes, or code. */
function Evidence({ details: { id, application }, attempt }: Omit<OpenCase, "extraMinutes">): ReactNode {
  const [tab, setTab] = useState<string | null>("resume");
  const resume = application && <Resume resume={application.resume} />;
  const code = attempt?.answers.some(({ question }) => question.kind === "code") && (
    <Panel key={id} title="Coding tasks">
      <TaskReviews attempt={attempt} />
    </Panel>
  );
  if (!resume || !code) return resume ?? code;
  return (
    <Tabs value={tab} onChange={setTab} keepMounted={false}>
      <Tabs.List mb="md">
        <Tabs.Tab value="resume">Resume</Tabs.Tab>
        <Tabs.Tab value="code">Code</Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="resume">{resume}</Tabs.Panel>
      <Tabs.Panel value="code">{code}</Tabs.Panel>
    </Tabs>
  );
}

function CaseView({ details, attempt, extraMinutes }: OpenCase): ReactNode {
  return (
    <Stack>
      <CasePanel details={details} />
      {extraMinutes !== null && (attempt || details.hasAssessment) && (
        <Panel
          key={details.id}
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

export default function AdmissionsQueue({
  loaderData: { list, counts, open, programmes, cohorts, campuses, rules },
}: Route.ComponentProps): ReactNode {
  const school = useSchool();
  const form = useActionForm<DecisionResults>("decide");
  const states = (Object.keys(CASE_STATES) as CaseState[]).map((value) => ({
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
          ...campusFilters(campuses),
        ]}
      />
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
          <Queue items={list.items} open={open?.details ?? null} form={form} cohorts={cohorts} mails={rules.mails}>
            {open && <CaseView {...open} />}
          </Queue>
          <Pager list={list} forget="case" />
        </>
      ) : (
        <Panel>
          <EmptyState icon={IconChecks} title="Nobody here">
            Try another list or other words. People are ready for a decision once they have applied, and passed any
            assessment.
          </EmptyState>
        </Panel>
      )}
    </>
  );
}
