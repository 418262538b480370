import { IconSchool } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type Cohort, cohortInput, type Programme } from "~/features/training/schemas";
import { CohortForm } from "~/features/training/ui/cohort-form";
import { listQuery } from "~/platform/lists";
import { formatDate } from "~/platform/time";
import { AddDialog } from "~/ui/form-dialog";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { EmptyState, PageHeader, Tag } from "~/ui/surfaces";
import type { Route } from "./+types/cohorts";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<Cohort>; programmes: Programme[] }> {
  return {
    list: await loadListing(request, listQuery, api.training.listCohorts),
    programmes: (await api.training.listProgrammes()).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(cohortInput, args.context.api.training.createCohort));
}

const PHASES: Record<Cohort["phase"], ReactNode> = {
  upcoming: <Tag tone="warm">Upcoming</Tag>,
  running: <Tag tone="good">Running</Tag>,
  finished: <Tag>Finished</Tag>,
};

export default function Cohorts({ loaderData: { list, programmes } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader title="Cohorts" lead="Give people a seat from their candidate record.">
        <AddDialog label="Add cohort">{(close) => <CohortForm programmes={programmes} onDone={close} />}</AddDialog>
      </PageHeader>
      <ListView
        list={list}
        searchLabel="Search cohorts"
        empty={
          <EmptyState icon={IconSchool} title="No cohorts yet">
            A cohort is one class of a program, with its dates and seats.
          </EmptyState>
        }
      >
        <DataTable
          caption="Cohorts"
          rows={list.items}
          columns={{
            Name: ({ name }) => <strong>{name}</strong>,
            Program: ({ courseName }) => courseName,
            Dates: ({ startsOn, endsOn }) => `${formatDate(startsOn)} – ${formatDate(endsOn)}`,
            "Seats taken": ({ seatsTaken, capacity }) => `${seatsTaken} of ${capacity}`,
            Status: ({ phase }) => PHASES[phase],
          }}
        />
      </ListView>
    </>
  );
}
