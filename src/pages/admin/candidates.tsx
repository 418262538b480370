import { Button, Text } from "@mantine/core";
import { IconPlus, IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import type { Organization } from "~/features/accounts/views";
import { EXAM_FLAGS } from "~/features/candidates/labels";
import { NOT_GRADED } from "~/features/candidates/ui/grades";
import { StageTag } from "~/features/candidates/ui/stage-tag";
import type { CandidateSummary } from "~/features/candidates/views";
import { SEATING } from "~/features/records/labels";
import type { BulkResults } from "~/features/records/schemas";
import { BulkActions, BulkReport } from "~/features/records/ui/bulk-actions";
import { candidateFilters } from "~/features/records/ui/candidate-filters";
import { CandidateTabs, editPath, RecordLink } from "~/features/records/ui/record-links";
import type { OwnField } from "~/features/school/field-schemas";
import type { Cohort } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import { Answer } from "~/features/school/ui/answer-facts";
import { type CandidateListing, loadCandidates } from "~/pages/candidate-listing";
import { fullName } from "~/platform/names";
import { useActionForm } from "~/ui/forms/action-form";
import { type FormReply, submitForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import { loadAll } from "~/ui/lists/listing";
import { useSelection } from "~/ui/lists/selection";
import { EmptyState, Notice, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/candidates";
import { bulkForm, loadUniversities } from "./candidates/choices";

export { clientAction } from "~/ui/forms/client-action";

export async function loader(args: Route.LoaderArgs): Promise<
  CandidateListing & {
    cohorts: Cohort[];
    universities: Organization[];
    campuses: Campus[];
    fields: OwnField[];
    assessed: boolean;
  }
> {
  const { school } = args.context.api;
  const fields = (await school.listFields()).items.filter(({ sensitive }) => !sensitive);
  const [listing, cohorts, universities] = await Promise.all([
    loadCandidates(args, {
      sort: "newest",
      pageSize: "5",
      ...(fields.some(({ column }) => column) && { withFields: "on" }),
    }),
    loadAll(args.context.api.training.listCohorts),
    loadUniversities(args.context),
  ]);
  return {
    ...listing,
    cohorts,
    universities,
    fields: fields.filter(({ retired }) => !retired),
    campuses: (await school.listCampuses()).items,
    assessed: (await args.context.api.training.listProgrammeSettings()).items.some(
      ({ hasAssessment }) => hasAssessment,
    ),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, bulkForm(args.context));
}

function quiet(text: string | null): ReactNode {
  return (
    <Text c="dimmed" size="sm">
      {text}
    </Text>
  );
}

export default function AdminCandidates({
  loaderData: { list, assessed, ...choices },
}: Route.ComponentProps): ReactNode {
  const selection = useSelection(list.items, fullName);
  const form = useActionForm<BulkResults>();
  const [params] = useSearchParams();
  const seating = choices.cohorts.find(({ id }) => id === params.get(SEATING));
  return (
    <>
      <PageHeader title="Candidates" lead="One record per person, from application to hire.">
        <ExportButton from="/api/v1/candidates/export" />
        <Button component={Link} to="/admin/candidates/import" variant="default">
          Import a spreadsheet
        </Button>
        <Button component={Link} to="/add_user" leftSection={<IconPlus size={17} aria-hidden />}>
          Add Candidate
        </Button>
      </PageHeader>
      <CandidateTabs />
      {seating && (
        <Notice title={`Adding students to ${seating.name}`}>
          Tick them, then choose Give a seat. {seating.seatsTaken} of {seating.capacity} seats are taken.{" "}
          <Link to={`/cohorts/${seating.id}`}>Back to the roster</Link>
        </Notice>
      )}
      <BulkReport form={form} />
      <ListView
        scope={seating && { [SEATING]: seating.id }}
        list={list}
        searchLabel="Search by name, email or skill"
        {...candidateFilters(choices)}
        empty={
          <EmptyState icon={IconUsers} title="Nobody has applied yet">
            People appear here as soon as they send the <Link to="/future-cohorts">application</Link>
            {assessed && " or start an assessment"}. You can also add or import the people you already have.
          </EmptyState>
        }
      >
        <BulkActions {...choices} seating={seating} form={form} selection={selection} />
        <DataTable
          selection={selection}
          caption="Candidates"
          rows={list.items}
          columns={{
            Name: (candidate) => <RecordLink person={candidate} />,
            Program: ({ courseName, cohort }) => (
              <>
                {courseName} {quiet(cohort)}
              </>
            ),
            Stage: ({ stage }) => stage && <StageTag stage={stage} />,
            ...((assessed || list.items.some(({ examScore }) => typeof examScore === "number")) && {
              Assessment: ({ examFlag = "pending", examScore }: CandidateSummary) =>
                examFlag === "pending" ? quiet(EXAM_FLAGS.pending) : `${EXAM_FLAGS[examFlag]}, ${examScore} correct`,
            }),
            Grade: ({ grades }) => grades[0] ?? quiet(NOT_GRADED),
            ...Object.fromEntries(
              choices.fields
                .filter(({ column }) => column)
                .map(({ key, label, type }) => [
                  // A field may be named like one of the other columns.
                  `${label} `,
                  ({ fields }: CandidateSummary) => <Answer type={type} answer={fields?.[key] ?? null} />,
                ]),
            ),
            Actions: (candidate) => (
              <Button
                component={Link}
                to={editPath(candidate.id)}
                variant="default"
                size="xs"
                aria-label={`Edit ${fullName(candidate)}`}
              >
                Edit
              </Button>
            ),
          }}
        />
      </ListView>
    </>
  );
}
