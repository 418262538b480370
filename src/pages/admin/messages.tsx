import { IconInbox } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { MESSAGE_KINDS, SENDER_TYPES } from "~/features/inbox/labels";
import { handledInput, inboxAnswerInput, type Message, messageQuery } from "~/features/inbox/schemas";
import { HandlingActions, inboxFilters, Received, Sender } from "~/features/inbox/ui/inbox-parts";
import type { InboxCounts } from "~/features/reports/schemas";
import { byId } from "~/platform/fields";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { TextButton } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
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
    answer: withForm(inboxAnswerInput, inbox.answerMessage),
    delete: withForm(byId, inbox.deleteMessage),
  });
}

const nameOf = ({ firstName, lastName }: Message): string => `${firstName} ${lastName}`;

function AnswerDialog(row: Message): ReactNode {
  return (
    <FormDialog title={`Answer ${nameOf(row)}`} trigger={openButton("Answer")}>
      {(close) => (
        <ActionForm intent="answer" values={{ id: row.id }} done="Your answer is on its way." onDone={close}>
          <Text size="sm" c="dimmed" lineClamp={8} style={{ whiteSpace: "pre-line" }}>
            {row.message}
          </Text>
          <TextareaField
            name="text"
            label="Your answer"
            description="Your name and their message are added. Their reply comes to your own address."
            rows={7}
            data-autofocus
          />
          <SubmitButton>Send</SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
}

function LongText({ text }: { text: string }): ReactNode {
  const [whole, setWhole] = useState(false);
  const isLong = text.length > 280 || text.split("\n").length > 4;
  return (
    <div>
      <Text
        inherit
        lineClamp={isLong && !whole ? 4 : undefined}
        style={{ whiteSpace: "pre-line", overflowWrap: "anywhere" }}
      >
        {text}
      </Text>
      {isLong && (
        <TextButton aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole ? "Show less" : "Show all"}
        </TextButton>
      )}
    </div>
  );
}

export default function Messages({ loaderData: { list, open } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader title="Contact Us Messages" lead="From the site's contact forms and the Help box.">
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
            Message: ({ message, answers }) => (
              <>
                <LongText text={message} />
                {answers.map(({ id, by, text }) => (
                  <Text
                    key={id}
                    size="sm"
                    c="dimmed"
                    mt={6}
                    style={{ whiteSpace: "pre-line", overflowWrap: "anywhere" }}
                  >
                    <strong>{by} answered:</strong> {text}
                  </Text>
                ))}
              </>
            ),
            Received: (row) => <Received item={row} />,
            Actions: (row) => (
              <Group gap="xs" justify="end">
                <AnswerDialog {...row} />
                <HandlingActions item={row} what={`the message from ${nameOf(row)}`} />
              </Group>
            ),
          }}
        />
      </ListView>
    </>
  );
}
