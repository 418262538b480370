import type { ReactNode } from "react";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";

const TABS = [
  { label: "Requests", to: "/admin/privacy" },
  { label: "Retention", to: "/admin/privacy/retention" },
  { label: "Legal holds", to: "/admin/privacy/holds" },
  { label: "Audit log", to: "/admin/privacy/audit-log" },
];

export function PrivacyHeader(header: { title: string; lead: string; children?: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader {...header} />
      <SectionTabs label="Privacy" tabs={TABS} />
    </>
  );
}
