import type { ReactNode } from "react";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";

const TABS = [
  { label: "Settings", to: "/admin/site" },
  { label: "Pages", to: "/admin/site/pages" },
  { label: "Menu and footer", to: "/admin/site/menu" },
  { label: "Articles", to: "/admin/site/articles" },
  { label: "Endorsements", to: "/admin/site/endorsements" },
  { label: "Privacy", to: "/admin/site/privacy" },
  { label: "Terms", to: "/admin/site/terms" },
  { label: "Languages", to: "/admin/site/languages" },
  { label: "Visits", to: "/admin/site/visits" },
];

export function WebsiteHeader(props: Parameters<typeof PageHeader>[0]): ReactNode {
  return (
    <>
      <PageHeader {...props} />
      <SectionTabs label="Website" tabs={TABS} />
    </>
  );
}
