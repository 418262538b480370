import type { ReactNode } from "react";
import type { AppLoadContext } from "react-router";
import { interviewItems } from "~/features/interviews/calendar-items";
import type { CohortTotals } from "~/features/talent/schemas";
import { CohortTotalsPanels } from "~/features/talent/ui/cohort-totals";
import type { Role } from "~/platform/roles";
import { Calendar } from "~/ui/calendar/calendar";
import type { CalendarItem } from "~/ui/calendar/entries";
import { type Period, readPeriod } from "~/ui/calendar/period";
import { loadAll } from "~/ui/lists/listing";
import { Panel } from "~/ui/surfaces";

/** What the hiring manager's dashboard and HR's have in common. */
export interface Overview {
  period: Period;
  scheduled: CalendarItem[];
  totals: CohortTotals;
}

export async function loadOverview(request: Request, api: AppLoadContext["api"], viewer: Role): Promise<Overview> {
  const { from, to, ...period } = readPeriod(request, new Date(), await api.school.getSchool());
  const interviews = await loadAll((paging) => api.interviews.listInterviews({ from, to, ...paging }));
  return { period, scheduled: interviewItems(interviews, viewer), totals: await api.finding.getCohortTotals() };
}

export function OverviewPanels({ period, scheduled, totals }: Overview): ReactNode {
  return (
    <>
      <Panel title="Calendar">
        <Calendar period={period} items={scheduled} />
      </Panel>
      <CohortTotalsPanels totals={totals} />
    </>
  );
}
