import type { ReactNode } from "react";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";

const TABS = [
  { label: "People", to: "/admin/team" },
  { label: "Roles", to: "/admin/roles" },
  { label: "API keys", to: "/admin/api-keys" },
  { label: "Webhooks", to: "/admin/webhooks" },
];

export function StaffHeader(props: { title: string; lead: string; children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader {...props} />
      <SectionTabs label="Staff" tabs={TABS} />
    </>
  );
}
