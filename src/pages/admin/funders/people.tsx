import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { quarterInput } from "~/features/funders/gap-schemas";
import { FUNDER_GROUPS, FUNDER_REPORT_PAGE, type FunderGroup } from "~/features/funders/labels";
import { byParticipant, exclusionInput, type Participant, participantQuery } from "~/features/funders/report-schemas";
import { ParticipantTable } from "~/features/funders/ui/participant-table";
import { type Framing, queryOf } from "~/features/reports/filters";
import { ReportFrame } from "~/features/reports/ui/report-frame";
import { optionsOf } from "~/ui/forms/fields";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Controls } from "~/ui/lists/list-view";
import { type Listing, loadListing, readQuery } from "~/ui/lists/listing";
import { Pager } from "~/ui/lists/pager";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/people";
import { loadFunderFraming } from "./framing";

export { clientAction } from "~/ui/forms/client-action";

export async function loader(
  args: Route.LoaderArgs,
): Promise<{ framing: Framing; group: FunderGroup; q: string; list: Listing<Participant> }> {
  const {
    request,
    context: { api },
  } = args;
  const framing = await loadFunderFraming(args);
  const { group, q = "" } = readQuery(request, participantQuery);
  const list = await loadListing(request, participantQuery, (query) =>
    api.funderReport.listParticipants({ ...query, ...framing.filters }),
  );
  return { framing, group, q, list };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { funderReport, gaps } = args.context.api;
  return submitForm(args, {
    exclude: withForm(exclusionInput, funderReport.excludeParticipant),
    include: withForm(byParticipant, funderReport.includeParticipant),
    noWork: withForm(quarterInput, gaps.noteQuarterWithoutWork),
    notKnown: withForm(quarterInput, gaps.forgetQuarterWithoutWork),
  });
}

export default function Participants({ loaderData: { framing, group, q, list } }: Route.ComponentProps): ReactNode {
  const [query, title] = [queryOf(framing.filters), FUNDER_GROUPS[group]];
  return (
    <ReportFrame
      {...{
        title,
        framing,
        keep: { group, q },
        back: { to: `${FUNDER_REPORT_PAGE}?${query}`, label: "Funder's report" },
      }}
      lead="Who is counted, as what, and on which evidence."
      datesOf="Period"
      csv="/api/v1/reports/funder/people/export"
    >
      <div data-screen-only>
        <Controls
          searchLabel="Search by name or email"
          filters={[{ name: "group", label: "Who", options: optionsOf(FUNDER_GROUPS) }]}
          keep={Object.fromEntries(new URLSearchParams(query))}
        />
      </div>
      {list.total === 0 && (
        <Panel>
          <EmptyState icon={IconUsers} title="Nobody is in this group">
            Try another group or a longer period.
          </EmptyState>
        </Panel>
      )}
      {list.total > 0 && <ParticipantTable caption={title} people={list.items} />}
      {list.total > 0 && <Pager list={list} />}
    </ReportFrame>
  );
}
