import type { ReactNode } from "react";
import { CREDENTIALS_PAGE } from "~/features/credentials/labels";
import { SCHOOL_JOBS_PAGE, SHORTLISTS_PAGE } from "~/features/openings/labels";
import { SectionTabs } from "~/ui/section-tabs";
export function JobsTabs(): ReactNode {
  return (
    <SectionTabs
      label="Jobs"
      tabs={[
        { label: "Jobs", to: SCHOOL_JOBS_PAGE },
        { label: "Shortlists", to: SHORTLISTS_PAGE },
        { label: "Outside credentials", to: CREDENTIALS_PAGE },
      ]}
    />
  );
}
