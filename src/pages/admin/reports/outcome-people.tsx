import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { type Framing, queryOf } from "~/features/reports/filters";
import { OUTCOME_GROUPS, type OutcomeGroup } from "~/features/reports/outcomes/labels";
import { type OutcomePerson, peopleQuery } from "~/features/reports/outcomes/schemas";
import { OutcomePeople } from "~/features/reports/ui/outcome-people";
import { ReportFrame } from "~/features/reports/ui/report-frame";
import { optionsOf } from "~/ui/forms/fields";
import { Controls } from "~/ui/lists/list-view";
import { type Listing, loadListing, readQuery } from "~/ui/lists/listing";
import { Pager } from "~/ui/lists/pager";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/outcome-people";
import { loadFraming } from "./framing";

export async function loader(
  args: Route.LoaderArgs,
): Promise<{ framing: Framing; group: OutcomeGroup; q: string; list: Listing<OutcomePerson> }> {
  const { request, context } = args;
  const framing = await loadFraming(args);
  const { group, q = "" } = readQuery(request, peopleQuery);
  const list = await loadListing(
    request,
    peopleQuery,
    (query) => context.api.outcomes.listOutcomePeople({ ...query, ...framing.filters }),
    { pageSize: "50" },
  );
  return { framing, group, q, list };
}

export default function People({ loaderData: { framing, group, q, list } }: Route.ComponentProps): ReactNode {
  const query = queryOf(framing.filters);
  return (
    <ReportFrame
      title={OUTCOME_GROUPS[group]}
      lead={`The people behind the figure, and what the school knows of each.${q && ` Matching “${q}”.`}`}
      framing={framing}
      datesOf="Cohort's last day"
      csv="/api/v1/reports/outcomes/people/export"
      keep={{ group, q }}
      back={{ to: `/admin/reports/outcomes?${query}`, label: "Outcomes" }}
    >
      <div data-screen-only>
        <Controls
          searchLabel="Search by name or email"
          filters={[{ name: "group", label: "Who", options: optionsOf(OUTCOME_GROUPS) }]}
          keep={Object.fromEntries(new URLSearchParams(query))}
        />
      </div>
      {list.items.length > 0 ? (
        <>
          <OutcomePeople caption={OUTCOME_GROUPS[group]} people={list.items} />
          <Pager list={list} />
        </>
      ) : (
        <Panel>
          <EmptyState icon={IconUsers} title="Nobody is in this group">
            Try another group, other words or wider filters.
          </EmptyState>
        </Panel>
      )}
    </ReportFrame>
  );
}
