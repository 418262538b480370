import type { ReactNode } from "react";
import { redirect } from "react-router";
import type { Interview } from "~/features/interviews/schemas";
import { InterviewTable, NoInterviews } from "~/features/interviews/ui/interview-views";
import { useViewer } from "~/pages/visit";
import { byId } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { ExportButton, ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/interviews";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<Interview>> {
  return loadListing(request, listQuery, api.interviews.listInterviews);
}

/** Takes a student to the page where they pick the time. */
export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(
    args,
    withForm(byId, async (input) =>
      redirect(new URL((await args.context.api.interviews.createBookingLink(input)).url).pathname),
    ),
  );
}

export default function Interviews({ loaderData: list }: Route.ComponentProps): ReactNode {
  const { role } = useViewer();
  return (
    <>
      <PageHeader title="Scheduled Interviews" lead="Open interviews first, then past ones.">
        <ExportButton from="/api/v1/interviews/export" />
      </PageHeader>
      <ListView
        list={list}
        searchLabel="Search by name or position"
        empty={<NoInterviews viewer={role} title="No interviews yet" />}
      >
        <InterviewTable interviews={list.items} viewer={role} />
      </ListView>
    </>
  );
}
