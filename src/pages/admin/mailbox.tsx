import { IconMail, IconMailForward } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { listQuery } from "~/platform/lists";
import type { MailboxMessage } from "~/platform/schemas";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { MailList } from "~/ui/mail-list";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/mailbox";

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<MailboxMessage> | null> {
  const { done } = await api.reports.getFirstSteps();
  return done.mail ? null : loadListing(request, listQuery, api.school.listMailbox);
}

export default function Mailbox({ loaderData: list }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title="Mailbox"
        lead={list && "Mail that was written but not delivered, newest first. Its links work."}
      />
      {list ? (
        <ListView
          list={list}
          searchLabel="Search by recipient or subject"
          empty={<EmptyState icon={IconMail} title="No mail yet" />}
        >
          <MailList messages={list.items} />
        </ListView>
      ) : (
        <Panel>
          <EmptyState icon={IconMailForward} title="Mail is being delivered">
            Messages go to your mail server, and no copy is kept here.
          </EmptyState>
        </Panel>
      )}
    </>
  );
}
