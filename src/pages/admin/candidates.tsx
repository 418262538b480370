import { IconPlus, IconUsers } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Link, useSearchParams } from "react-router";
import type * as z from "zod";
import type { ListedColleague } from "~/features/accounts/role-schemas";
import type { Organization } from "~/features/accounts/views";
import { SEATING } from "~/features/records/labels";
import type { PeopleList, PersonRow, SavedView } from "~/features/records/list-schemas";
import { byView, staffListQuery, viewInput } from "~/features/records/list-schemas";
import type { BulkResults } from "~/features/records/schemas";
import { BulkActions } from "~/features/records/ui/bulk-actions";
import { BulkReport } from "~/features/records/ui/bulk-report";
import { candidateFilters } from "~/features/records/ui/candidate-filters";
import { ViewBar } from "~/features/records/ui/list-views";
import { PeopleTable, rowLinkId } from "~/features/records/ui/people-table";
import { CandidateTabs } from "~/features/records/ui/record-links";
import { SidePanel } from "~/features/records/ui/side-panel";
import type { OwnField } from "~/features/school/field-schemas";
import type { Programme } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import type { CohortChoice } from "~/features/training/schemas";
import { useViewer } from "~/pages/viewer";
import { fullName } from "~/platform/names";
import { hasApplicants } from "~/platform/permissions";
import { unlessMissing } from "~/ui/forms/refusal";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing, readQuery } from "~/ui/lists/listing";
import { useSelection } from "~/ui/lists/selection";
import { Notice } from "~/ui/notice";
import { PageButton, PageLink, useMay } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/candidates";
import { loadUniversities } from "./candidates/choices";

export { clientAction } from "~/ui/forms/client-action";

interface PeoplePage {
  list: PeopleList & Listing<PersonRow>;
  views: SavedView[];
  programmes: Programme[];
  cohorts: CohortChoice[];
  universities: Organization[];
  campuses: Campus[];
  fields: OwnField[];
  colleagues: ListedColleague[];
}

export async function loader({ request, context }: Route.LoaderArgs): Promise<PeoplePage> {
  const { api } = context;
  const { columns } = await api.desk.getDeskSettings();
  // A view may sort by a field that has been retired since, or by a column that this reader does not have.
  const listOrUnsorted = async (query: z.output<typeof staffListQuery>): Promise<PeopleList> =>
    (await unlessMissing(api.records.listPeople(query))) ?? api.records.listPeople({ ...query, by: undefined });
  const filtered = readQuery(request, staffListQuery).field ?? {};
  const [list, cohorts, views] = await Promise.all([
    loadListing(request, staffListQuery, listOrUnsorted, columns ? { columns } : {}),
    api.training.listCohortChoices(),
    api.records.listViews(),
  ]);
  return {
    ...{ list, cohorts: cohorts.items, views: views.items },
    programmes: (await api.training.listProgrammes({ withArchived: true })).items,
    universities: await loadUniversities(context),
    fields: (await api.school.listFields()).items.filter(
      ({ key, sensitive, retired }) => !sensitive && (!retired || key in filtered),
    ),
    campuses: (await api.school.listCampuses()).items,
    colleagues: (await api.staff.listColleagues()).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { saveView, deleteView } = args.context.api.records;
  return submitForm(args, { saveView: withForm(viewInput, saveView), deleteView: withForm(byView, deleteView) });
}

/** These say how the list is shown, and outlast a change of search or filter. */
const KEPT = [SEATING, "columns", "by", "descending", "pageSize"];

export default function People({ loaderData: { list, views, ...choices } }: Route.ComponentProps): ReactNode {
  const { languages, unusedParts } = useSchool();
  const [may, viewer] = [useMay(), useViewer()];
  const selection = useSelection(list.items, fullName);
  const [report, setReport] = useState<BulkResults>();
  const [open, setOpen] = useState<{ id: string; enter: boolean }>();
  const [params] = useSearchParams();
  const seating = may("admissions.decide") ? choices.cohorts.find(({ id }) => id === params.get(SEATING)) : undefined;
  function close(): void {
    if (open) document.getElementById(rowLinkId(open.id))?.focus();
    setOpen(undefined);
  }
  return (
    <>
      <PageHeader title="Candidates">
        {may("people.export") && <ExportButton from="/api/v1/candidates/export" />}
        <PageButton to="/admin/candidates/import" variant="default">
          Import a spreadsheet
        </PageButton>
        {hasApplicants(viewer) && (
          <PageButton to="/add_user" leftSection={<IconPlus size={17} aria-hidden />}>
            Add Candidate
          </PageButton>
        )}
      </PageHeader>
      <CandidateTabs />
      {seating && (
        <Notice title={`Adding students to ${seating.name}`}>
          Tick them, then choose Give a seat.{" "}
          {seating.seatsTaken !== null && `${seating.seatsTaken} of ${seating.capacity} seats are taken. `}
          <PageLink to={`/cohorts/${seating.id}`}>Back to the roster</PageLink>
        </Notice>
      )}
      <BulkReport result={report} />
      <ListView
        scope={Object.fromEntries([...params].filter(([name]) => KEPT.includes(name)))}
        list={list}
        searchLabel="Search by name, email or skill"
        {...candidateFilters({ ...choices, languages, unusedParts, limits: useViewer().limits }, may)}
        own={{ controls: <ViewBar list={list} views={views} />, params: {} }}
        empty={
          <EmptyState icon={IconUsers} title="Nobody is here yet">
            People appear as soon as they send the <Link to="/future-cohorts">application</Link>. Those whom the school
            has already can be added or imported.
          </EmptyState>
        }
      >
        <BulkActions {...choices} list={list} seating={seating} selection={selection} onReport={setReport} />
        <PeopleTable
          list={list}
          selection={selection}
          openId={open?.id}
          onOpen={(id, enter = false) => setOpen(id ? { id, enter } : undefined)}
        />
      </ListView>
      {open && <SidePanel open={open} onClose={close} />}
    </>
  );
}
