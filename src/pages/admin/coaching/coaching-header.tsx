import type { ReactNode } from "react";
import { CASELOAD_PAGE } from "~/features/coaching/labels";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";

const TABS = [
  { label: "Caseload", to: CASELOAD_PAGE },
  { label: "Your hours", to: "/admin/coaching-hours" },
  { label: "Help and who stayed", to: "/admin/help-report" },
];

export function CoachingHeader({ title, lead }: { title: string; lead: string }): ReactNode {
  return (
    <>
      <PageHeader title={title} lead={lead} />
      <SectionTabs label="Coaching" tabs={TABS} />
    </>
  );
}
