import type { ReactNode } from "react";
import { ANNOUNCEMENTS_PAGE, COMPOSE_PAGE, MAILS_PAGE } from "~/features/messages/labels";
import { PageButton } from "~/ui/rights";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";

const TABS = [
  { label: "Sent and scheduled", to: ANNOUNCEMENTS_PAGE },
  { label: "Templates", to: "/admin/message-templates" },
  { label: "Automatic mails", to: MAILS_PAGE },
];

export function MessagesHeader({ title, lead }: { title: string; lead: string }): ReactNode {
  return (
    <>
      <PageHeader title={title} lead={lead}>
        <PageButton to={COMPOSE_PAGE}>Write a message</PageButton>
      </PageHeader>
      <SectionTabs label="Messages" tabs={TABS} />
    </>
  );
}
