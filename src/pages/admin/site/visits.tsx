import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { VISIT_EVENTS } from "~/features/site/labels";
import { visitsQuery } from "~/features/site/schemas";
import type { VisitReport } from "~/features/site/views";
import { formatCount } from "~/platform/ratio";
import { zoneLabel } from "~/platform/time";
import { Bars } from "~/ui/bars";
import { DayChart } from "~/ui/day-chart";
import { optionsOf } from "~/ui/forms/fields";
import { filterOf } from "~/ui/lists/filters";
import { Controls } from "~/ui/lists/list-view";
import { readQuery } from "~/ui/lists/listing";
import { useSchool } from "~/ui/school";
import { Columns, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/visits";
import { WebsiteHeader } from "./website-header";

export function loader({ request, context: { api } }: Route.LoaderArgs): Promise<VisitReport> {
  return api.site.getVisits(readQuery(request, visitsQuery));
}

const PERIOD = {
  name: "days",
  label: "Period",
  options: [30, 7, 90, 365].map((days) => ({ value: String(days), label: `Last ${days} days` })),
};

export default function Visits({ loaderData: { days, events } }: Route.ComponentProps): ReactNode {
  const [params] = useSearchParams();
  const charted =
    optionsOf(VISIT_EVENTS).find(({ value }) => value === params.get("event"))?.label ?? "All page visits";
  const total = days.reduce((sum, { count }) => sum + count, 0);
  const bars = events.map(({ event, count }) => ({ key: event, label: VISIT_EVENTS[event], value: count }));
  return (
    <>
      <WebsiteHeader
        title="Visits"
        lead={`Counted without cookies, by day in ${zoneLabel(useSchool().timeZone)}. Nothing about a visitor is kept.`}
      />
      <Controls
        filters={[
          filterOf("event", "Chart", "All page visits", Object.fromEntries(bars.map(({ key, label }) => [key, label]))),
          PERIOD,
        ]}
      />
      <Columns
        side={
          <Panel title="By page">
            <Bars caption="Counts by page" bars={bars} max={Math.max(...events.map(({ count }) => count))} />
          </Panel>
        }
      >
        <Panel title={`${charted}: ${formatCount(total)}`}>
          <DayChart caption={`${charted} by day`} days={days} />
        </Panel>
      </Columns>
    </>
  );
}
