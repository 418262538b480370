import type { ReactNode } from "react";
import type { InboxCounts } from "~/features/reports/schemas";
import { SectionTabs } from "~/ui/section-tabs";

export function InboxTabs({ open }: { open: InboxCounts }): ReactNode {
  return (
    <SectionTabs
      label="Inbox"
      tabs={[
        { label: "Messages", to: "/contact_messages", count: open.messages },
        { label: "Waitlist", to: "/admin/waitlist", count: open.waitlist },
        { label: "Internships", to: "/admin/internships", count: open.internships },
      ]}
    />
  );
}
