import type { ReactNode } from "react";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";

const TABS = [
  { label: "Cohorts", to: "/cohorts" },
  { label: "Programs", to: "/admin/programs" },
  { label: "Holidays and thresholds", to: "/admin/term-rules" },
  { label: "Certificates", to: "/admin/certificates" },
  { label: "Mentors", to: "/admin/mentors" },
  { label: "Skill spellings", to: "/admin/skill-spellings" },
];

export function TrainingHeader(props: { title: string; lead: string; children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader {...props} />
      <SectionTabs label="Training" tabs={TABS} />
    </>
  );
}
