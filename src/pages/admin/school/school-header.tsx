import type { ReactNode } from "react";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";

const TABS = [
  { label: "Parts in use", to: "/admin/school/parts" },
  { label: "Fields", to: "/admin/school/fields" },
  { label: "Lists", to: "/admin/school/lists" },
  { label: "Campuses", to: "/admin/school/campuses" },
  { label: "Country and currency", to: "/admin/school/region" },
];

export function SchoolHeader(props: Parameters<typeof PageHeader>[0]): ReactNode {
  return (
    <>
      <PageHeader {...props} />
      <SectionTabs label="School" tabs={TABS} />
    </>
  );
}
