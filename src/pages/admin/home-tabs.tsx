import type { ReactNode } from "react";
import { useLocation } from "react-router";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { TASKS_PAGE } from "~/features/desk/labels";
import { useViewer } from "~/pages/visit";
import { SectionTabs } from "~/ui/section-tabs";

export function HomeTabs(): ReactNode {
  const [{ role }, { pathname }] = [useViewer(), useLocation()];
  const tabs = [
    { label: "Today", to: pathname === TASKS_PAGE ? LANDING_PAGES[role] : pathname },
    { label: "Tasks", to: TASKS_PAGE },
  ];
  return <SectionTabs label="Dashboard" tabs={tabs} />;
}
