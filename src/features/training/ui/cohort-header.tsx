import type { ReactNode } from "react";
import { COHORT_PHASES } from "~/features/school/labels";
import type { Cohort } from "~/features/school/schemas";
import { formatDate } from "~/platform/time";
import { PageButton } from "~/ui/rights";
import { SectionTabs } from "~/ui/section-tabs";
import { PageHeader } from "~/ui/surfaces";
import { Tag, type Tone } from "~/ui/tag";

const TONES: Record<Cohort["phase"], Tone> = { upcoming: "warm", running: "good", finished: "neutral" };

export function PhaseTag({ phase }: Pick<Cohort, "phase">): ReactNode {
  return <Tag tone={TONES[phase]}>{COHORT_PHASES[phase]}</Tag>;
}

export function datesOf({ startsOn, endsOn }: Pick<Cohort, "startsOn" | "endsOn">): string {
  return `${formatDate(startsOn)} – ${formatDate(endsOn)}`;
}

export function CohortHeader({ cohort, children }: { cohort: Cohort; children?: ReactNode }): ReactNode {
  const home = `/cohorts/${cohort.id}`;
  const lead = (
    <>
      {cohort.courseName} · {datesOf(cohort)} <PhaseTag phase={cohort.phase} />
    </>
  );
  return (
    <>
      <PageHeader title={cohort.name} lead={lead} back={{ to: "/cohorts", label: "Cohorts" }}>
        <PageButton to={`/admin/announcements/new?to=cohortId:${cohort.id}`} variant="default">
          Write to the class
        </PageButton>
        {children}
      </PageHeader>
      <SectionTabs
        label="This cohort"
        tabs={[
          { label: "Roster", to: home },
          { label: "Attendance", to: `${home}/attendance` },
          { label: "Gradebook", to: `${home}/gradebook` },
          { label: "Progress", to: `${home}/progress` },
          { label: "Events", to: `${home}/events` },
        ]}
      />
    </>
  );
}
