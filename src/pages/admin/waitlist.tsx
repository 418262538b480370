import { IconHourglass } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { reopeningInput, type WaitlistEntry, waitlistQuery } from "~/features/admissions/schemas";
import { handledInput } from "~/features/inbox/schemas";
import { HandlingActions, inboxFilters, Received, Sender } from "~/features/inbox/ui/inbox-parts";
import type { InboxCounts } from "~/features/reports/schemas";
import type { Programme } from "~/features/school/schemas";
import { programmeFilter } from "~/features/school/ui/cohort-options";
import { programmeOptions } from "~/features/school/ui/programme-options";
import { byId } from "~/platform/fields";
import { fullName } from "~/platform/names";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { useActionForm } from "~/ui/forms/action-form";
import { SelectField } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { Notice } from "~/ui/notice";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/waitlist";
import { InboxTabs } from "./inbox-tabs";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<WaitlistEntry>; open: InboxCounts; programmes: Programme[] }> {
  return {
    list: await loadListing(request, waitlistQuery, api.waitlist.listWaitlist),
    open: await api.reports.countInbox(),
    programmes: (await api.training.listProgrammes({ withArchived: true })).items,
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { waitlist } = args.context.api;
  return submitForm(args, {
    handled: withForm(handledInput, waitlist.setWaitlistHandled),
    delete: withForm(byId, waitlist.deleteWaitlistEntry),
    announce: withForm(reopeningInput, waitlist.announceReopening),
  });
}

export default function Waitlist({ loaderData: { list, open, programmes } }: Route.ComponentProps): ReactNode {
  const announcement = useActionForm<{ mailed: number }>("announce");
  const options = programmeOptions(programmes);
  return (
    <>
      <PageHeader title="Waitlist" lead="People who asked to hear when applications reopen.">
        <ExportButton from="/api/v1/waitlist/export" />
        <ConfirmDialog
          form={announcement}
          question="Tell the waitlist that applications have reopened?"
          done=""
          confirmLabel="Send the mail"
          trigger={(show) => (
            <Button onClick={show} disabled={open.waitlist === 0}>
              Announce reopening
            </Button>
          )}
        >
          Everyone who is not yet handled gets one mail with a link to the application, and is marked as handled. People
          whose program is still closed go on waiting.
          <SelectField name="course" label="Program" placeholder="All open programs" options={options} />
        </ConfirmDialog>
      </PageHeader>
      <InboxTabs open={open} />
      {announcement.result && <Notice tone="good">Mails on their way: {announcement.result.mailed}.</Notice>}
      <ListView
        list={list}
        searchLabel="Search by name or email"
        filters={inboxFilters(programmeFilter(programmes))}
        empty={
          <EmptyState icon={IconHourglass} title="Nobody is waiting">
            People join at <a href="/application">/application</a>.
          </EmptyState>
        }
      >
        <DataTable
          caption="Waitlist"
          rows={list.items}
          columns={{
            Name: (row) => <Sender name={fullName(row)} email={row.email} />,
            Program: ({ courseName }) => courseName,
            Joined: (row) => <Received item={row} handledAs={row.mailedAt ? "Mailed" : "Handled"} />,
            Actions: (row) => <HandlingActions item={row} what={`the entry of ${fullName(row)}`} />,
          }}
        />
      </ListView>
    </>
  );
}
