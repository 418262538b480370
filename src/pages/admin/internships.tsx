import { IconFileText } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { handledInput, type InternshipApplication, internshipQuery } from "~/features/inbox/schemas";
import { HandlingActions, inboxFilters, Received, Sender } from "~/features/inbox/ui/inbox-parts";
import type { InboxCounts } from "~/features/reports/schemas";
import type { Lists } from "~/platform/choices";
import { labelIn } from "~/platform/choices";
import { byId } from "~/platform/fields";
import { fullName } from "~/platform/names";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/internships";
import { InboxTabs } from "./inbox-tabs";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<InternshipApplication>; open: InboxCounts; lists: Lists }> {
  return {
    list: await loadListing(request, internshipQuery, api.inbox.listInternshipApplications),
    open: await api.reports.countInbox(),
    lists: await api.school.getLists(),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { inbox } = args.context.api;
  return submitForm(args, {
    handled: withForm(handledInput, inbox.setInternshipHandled),
    delete: withForm(byId, inbox.deleteInternshipApplication),
  });
}

export default function Internships({ loaderData: { list, open, lists } }: Route.ComponentProps): ReactNode {
  const positions = Object.fromEntries(
    (lists.internships?.choices ?? []).map(({ code, label, short }) => [code, short ?? label]),
  );
  return (
    <>
      <PageHeader title="Internship applications" lead="From the internship forms on your pages.">
        <ExportButton from="/api/v1/internship-applications/export" />
      </PageHeader>
      <InboxTabs open={open} />
      <ListView
        list={list}
        searchLabel="Search by name or email"
        filters={inboxFilters(filterOf("position", "Position", "All positions", positions))}
        empty={
          <EmptyState icon={IconFileText} title="No applications yet">
            Every admin gets a mail when one arrives.
          </EmptyState>
        }
      >
        <DataTable
          caption="Internship applications"
          rows={list.items}
          columns={{
            From: (row) => (
              <Sender
                name={fullName(row)}
                email={row.email}
                detail={row.hearAbout && `Heard of us: ${labelIn(lists.sources, row.hearAbout)}`}
              />
            ),
            Position: ({ position }) => positions[position],
            Resume: ({ resumeUrl, resumeName }) => (
              <a href={resumeUrl} download style={{ overflowWrap: "anywhere" }}>
                {resumeName}
              </a>
            ),
            Received: (row) => <Received item={row} />,
            Actions: (row) => <HandlingActions item={row} what={`the application and resume of ${fullName(row)}`} />,
          }}
        />
      </ListView>
    </>
  );
}
