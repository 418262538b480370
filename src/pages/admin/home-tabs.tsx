import type { ReactNode } from "react";
import { useLocation } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { CASELOAD_PAGE } from "~/features/coaching/labels";
import { TASKS_PAGE } from "~/features/desk/labels";
import { useViewer } from "~/pages/viewer";
import { SectionTabs } from "~/ui/section-tabs";

export function HomeTabs(): ReactNode {
  const [{ role }, { pathname }] = [useViewer(), useLocation()];
  const tabs = [
    { label: "Today", to: pathname.startsWith("/admin/") ? LANDING_PAGES[role] : pathname },
    { label: "Tasks", to: TASKS_PAGE },
    { label: "Caseload", to: CASELOAD_PAGE },
    { label: "Coaching hours", to: "/admin/coaching-hours" },
    { label: "Help and who stayed", to: "/admin/help-report" },
  ];
  return <SectionTabs label="Dashboard" tabs={tabs} />;
}
