import type { ReactNode } from "react";
import { COMPANIES } from "~/features/partners/labels";
import { SectionTabs } from "~/ui/section-tabs";

const TABS = [{ label: "Logins", to: "/view_partners" }, COMPANIES];

export function PartnerTabs(): ReactNode {
  return <SectionTabs label="Partners" tabs={TABS} />;
}
