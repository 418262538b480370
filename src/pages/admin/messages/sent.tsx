import { IconSend } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { ANNOUNCEMENT_STATES } from "~/features/messages/labels";
import type { Announcement } from "~/features/messages/schemas";
import { byId } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { formatCount } from "~/platform/ratio";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { Disclosure } from "~/ui/disclosure";
import { openButton } from "~/ui/form-dialog";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Instant } from "~/ui/instant";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { ListView } from "~/ui/lists/list-view";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { EmptyState } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/sent";
import { MessagesHeader } from "./messages-header";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<Announcement>> {
  return loadListing(request, listQuery, api.messages.listAnnouncements);
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(byId, args.context.api.messages.cancelAnnouncement));
}

const FATES = {
  sent: "mailed",
  local: "in the local mailbox",
  waiting: "waiting",
  refused: "refused",
  unsubscribed: "unsubscribed",
  texted: "texted",
} as const;

function Fate({ state, fates, canceledBecause }: Announcement): ReactNode {
  const counts = (Object.keys(FATES) as (keyof typeof FATES)[]).flatMap((fate) =>
    fates[fate] > 0 ? `${formatCount(fates[fate])} ${FATES[fate]}` : [],
  );
  const shown = state === "sent" && fates.waiting > 0 ? "sending" : state;
  return (
    <div>
      <Tag tone={shown === "sent" ? "good" : "neutral"}>{ANNOUNCEMENT_STATES[shown]}</Tag>
      <Text size="xs" c="dimmed">
        {canceledBecause ?? counts.join(" · ")}
      </Text>
    </div>
  );
}

export default function SentMessages({ loaderData: list }: Route.ComponentProps): ReactNode {
  return (
    <>
      <MessagesHeader
        title="Messages"
        lead="Each person gets their own copy, which their timeline shows with its fate."
      />
      <ListView
        list={list}
        searchLabel="Search subjects and recipients"
        empty={
          <EmptyState icon={IconSend} title="Nothing has been sent yet">
            Write to one person, a cohort or a saved view.
          </EmptyState>
        }
      >
        <DataTable
          caption="Messages"
          rows={list.items}
          wide="Message"
          columns={{
            Message: ({ subject, text, translations }) => (
              <Disclosure label={subject}>
                {[text, ...translations.map((one) => `${one.subject}\n${one.text}`)].map((words) => (
                  <Text key={words} size="sm" mt={6} style={{ whiteSpace: "pre-line", overflowWrap: "anywhere" }}>
                    {words}
                  </Text>
                ))}
              </Disclosure>
            ),
            To: ({ audience }) => audience,
            When: ({ sendAt, author }) => (
              <div>
                <Instant value={sendAt} />
                <Text size="xs" c="dimmed">
                  {author}
                </Text>
              </div>
            ),
            Fate: (row) => <Fate {...row} />,
            Actions: ({ id, state, subject }) =>
              state === "scheduled" && (
                <ConfirmDialog
                  question={`Cancel “${subject}”?`}
                  confirmLabel="Cancel it"
                  done="It is canceled."
                  destructive
                  values={{ id }}
                  trigger={openButton("Cancel")}
                >
                  Nobody gets it.
                </ConfirmDialog>
              ),
          }}
        />
      </ListView>
    </>
  );
}
