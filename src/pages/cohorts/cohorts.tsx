import { IconSchool } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { COHORT_PHASES } from "~/features/school/labels";
import type { Cohort, Programme } from "~/features/school/schemas";
import { cohortInput } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import { CohortForm } from "~/features/school/ui/cohort-form";
import { campusFilters, programmeFilter } from "~/features/school/ui/cohort-options";
import { cohortQuery } from "~/features/training/schemas";
import { datesOf, PhaseTag } from "~/features/training/ui/cohort-header";
import { useViewer } from "~/pages/viewer";
import { AddDialog } from "~/ui/form-dialog";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { useMay } from "~/ui/rights";
import { EmptyState } from "~/ui/surfaces";
import type { Route } from "./+types/cohorts";
import { TrainingHeader } from "./training-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<{
  list: Listing<Cohort>;
  programmes: Programme[];
  offered: Programme[];
  campuses: Campus[];
}> {
  return {
    list: await loadListing(request, cohortQuery, api.training.listCohorts),
    programmes: (await api.training.listProgrammes({ withArchived: true })).items,
    offered: (await api.training.listProgrammes()).items,
    campuses: (await api.school.listCampuses()).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(cohortInput, args.context.api.training.createCohort));
}

export default function Cohorts({
  loaderData: { list, programmes, offered, campuses },
}: Route.ComponentProps): ReactNode {
  const manages = useMay()("cohorts.manage");
  return (
    <>
      <TrainingHeader title="Cohorts" lead="Open one for its roster, gradebook and events.">
        <ExportButton from="/api/v1/cohorts/export" />
        {manages && (
          <AddDialog label="Add cohort">
            {(close) => <CohortForm programmes={offered} campuses={campuses} onDone={close} />}
          </AddDialog>
        )}
      </TrainingHeader>
      <ListView
        list={list}
        searchLabel="Search cohorts"
        filters={[
          programmeFilter(programmes),
          ...campusFilters(campuses, useViewer()),
          filterOf("phase", "Status", "Any status", COHORT_PHASES),
        ]}
        empty={
          <EmptyState icon={IconSchool} title="No cohorts yet">
            {manages
              ? "A cohort is one class of a program, with its dates and seats."
              : "Your cohorts appear here once an admin has given you one."}
          </EmptyState>
        }
      >
        <DataTable
          caption="Cohorts"
          rows={list.items}
          columns={{
            Name: ({ id, name }) => (
              <Link to={`/cohorts/${id}`}>
                <strong>{name}</strong>
              </Link>
            ),
            Program: ({ courseName }) => courseName,
            Campus: campuses.length > 0 && (({ campus }) => campus),
            Dates: datesOf,
            "Seats taken": ({ seatsTaken, capacity }) => `${seatsTaken} of ${capacity}`,
            Status: ({ phase }) => <PhaseTag phase={phase} />,
          }}
        />
      </ListView>
    </>
  );
}
