import type { ReactNode } from "react";
import { REVIEWS_PAGE } from "~/features/admissions/labels";
import { APPOINTMENTS_PAGE } from "~/features/appointments/labels";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";

const TABS = [
  { label: "Queue", to: "/admin/admissions" },
  { label: "Reviews", to: REVIEWS_PAGE },
  { label: "Interviews", to: APPOINTMENTS_PAGE },
  { label: "Steps", to: "/admin/admissions/steps", nested: true as const },
  { label: "Forms", to: "/admin/admissions/forms" },
  { label: "Attempts", to: "/admin/admissions/attempts" },
  { label: "Assessments", to: "/admin/admissions/assessments" },
  { label: "Settings", to: "/admin/admissions/settings" },
];

export function AdmissionsHeader(props: Parameters<typeof PageHeader>[0]): ReactNode {
  return (
    <>
      <PageHeader {...props} />
      <SectionTabs label="Admissions" tabs={TABS} />
    </>
  );
}
