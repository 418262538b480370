import { Spoiler } from "@mantine/core";
import { IconInbox } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { MESSAGE_KINDS, SENDER_TYPES } from "~/features/inbox/labels";
import { handledInput, type Message, messageQuery } from "~/features/inbox/schemas";
import { HandlingActions, inboxFilters, Received, Sender } from "~/features/inbox/ui/inbox-parts";
import type { InboxCounts } from "~/features/reports/schemas";
import { byId } from "~/platform/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { ExportButton } from "~/ui/lists/export-button";
import { filterOf } from "~/ui/lists/filters";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { EmptyState, PageHeader } from "~/ui/surfaces";
import type { Route } from "./+types/messages";
import { InboxTabs } from "./inbox-tabs";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  request,
  context: { api },
}: Route.LoaderArgs): Promise<{ list: Listing<Message>; open: InboxCounts }> {
  return {
    list: await loadListing(request, messageQuery, api.inbox.listMessages),
    open: await api.reports.countInbox(),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { inbox } = args.context.api;
  return submitForm(args, {
    handled: withForm(handledInput, inbox.setMessageHandled),
    delete: withForm(byId, inbox.deleteMessage),
  });
}

const nameOf = ({ firstName, lastName }: Message): string => `${firstName} ${lastName}`;

export default function Messages({ loaderData: { list, open } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title="Contact Us Messages"
        lead="From the site's contact forms and the Help box. Answer from your own mail."
      >
        <ExportButton from="/api/v1/messages/export" />
      </PageHeader>
      <InboxTabs open={open} />
      <ListView
        list={list}
        searchLabel="Search names and messages"
        filters={inboxFilters(
          filterOf("kind", "Form", "All forms", MESSAGE_KINDS),
          filterOf("whoAreYou", "Sender", "All senders", SENDER_TYPES),
        )}
        empty={
          <EmptyState icon={IconInbox} title="No messages yet">
            Whoever handles the inbox gets a mail when one arrives.
          </EmptyState>
        }
      >
        <DataTable
          caption="Contact Us Messages"
          rows={list.items}
          wide="Message"
          columns={{
            From: (row) => (
              <Sender
                name={nameOf(row)}
                email={row.email}
                detail={`${SENDER_TYPES[row.whoAreYou]} · ${MESSAGE_KINDS[row.kind]} form`}
              />
            ),
            Message: ({ message }) => (
              <Spoiler
                maxHeight={96}
                showLabel="Show all"
                hideLabel="Show less"
                style={{ whiteSpace: "pre-line", overflowWrap: "anywhere" }}
              >
                {message}
              </Spoiler>
            ),
            Received: (row) => <Received item={row} />,
            Actions: (row) => <HandlingActions item={row} what={`the message from ${nameOf(row)}`} />,
          }}
        />
      </ListView>
    </>
  );
}
