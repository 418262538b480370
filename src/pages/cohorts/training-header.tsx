import type { ReactNode } from "react";
import { useViewer } from "~/pages/visit";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";

const TABS = [
  { label: "Cohorts", to: "/cohorts" },
  { label: "Programs", to: "/admin/programs" },
  { label: "Mentors", to: "/admin/mentors" },
  { label: "Skill spellings", to: "/admin/skill-spellings" },
];

export function TrainingHeader(props: { title: string; lead: string; children: ReactNode }): ReactNode {
  return (
    <>
      <PageHeader {...props} />
      {useViewer().role === "admin" && <SectionTabs label="Training" tabs={TABS} />}
    </>
  );
}
