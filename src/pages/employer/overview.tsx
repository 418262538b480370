import type { ReactNode } from "react";
import type { AppLoadContext } from "react-router";
import { interviewItems } from "~/features/interviews/calendar-items";
import type { Interview } from "~/features/interviews/schemas";
import type { CohortTotals } from "~/features/talent/schemas";
import { CohortTotalsPanels } from "~/features/talent/ui/cohort-totals";
import { LIMITS } from "~/platform/limits";
import type { Role } from "~/platform/roles";
import { Calendar } from "~/ui/calendar/calendar";
import type { CalendarItem } from "~/ui/calendar/entries";
import { type Period, readPeriod } from "~/ui/calendar/period";
import { Panel } from "~/ui/surfaces";

/** What the hiring manager's dashboard and HR's have in common. */
export interface Overview {
  period: Period;
  scheduled: CalendarItem[];
  totals: CohortTotals;
}

export async function loadOverview(request: Request, api: AppLoadContext["api"], viewer: Role): Promise<Overview> {
  const { from, to, ...period } = readPeriod(request, new Date(), (await api.school.getSchool()).timeZone);
  const { pageSize } = LIMITS;
  const interviews: Interview[] = [];
  for (let page = 1; interviews.length === (page - 1) * pageSize; page++) {
    interviews.push(...(await api.interviews.listInterviews({ from, to, page, pageSize })).items);
  }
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
