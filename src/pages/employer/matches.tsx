import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Programme } from "~/features/school/schemas";
import { programmeFilter } from "~/features/school/ui/cohort-options";
import { openingsLeft } from "~/features/talent/labels";
import {
  hideNamesInput,
  type MatchedCandidate,
  matchFilters,
  type Requirement,
  saveInput,
} from "~/features/talent/schemas";
import { CompareBar, useComparison } from "~/features/talent/ui/compare-bar";
import { HideNamesSwitch } from "~/features/talent/ui/hide-names-switch";
import { JobPlace } from "~/features/talent/ui/job-place";
import { MatchCard, MatchRule } from "~/features/talent/ui/match-card";
import { Facts } from "~/ui/facts";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { ListView } from "~/ui/lists/list-view";
import { type Listing, loadListing } from "~/ui/lists/listing";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import { Tags } from "~/ui/tag";
import type { Route } from "./+types/matches";

export { clientAction } from "~/ui/forms/client-action";

interface Matches {
  requirement: Requirement;
  list: Listing<MatchedCandidate>;
  programmes: Programme[];
  hideNames: boolean;
}

export async function loader({ request, params: { id }, context: { api } }: Route.LoaderArgs): Promise<Matches> {
  return {
    requirement: await api.finding.getRequirement({ id }),
    list: await loadListing(request, matchFilters, (query) => api.finding.listMatches({ ...query, id }), {
      pageSize: "10",
    }),
    programmes: (await api.training.listProgrammes()).items,
    hideNames: (await api.finding.getSearchOptions()).hideNames,
  };
}

export function action({ request, context }: Route.ActionArgs): Promise<FormReply> {
  const { api } = context;
  // The id in the address is the requirement's, and must not replace the candidate's in the form.
  return submitForm(
    { request, context, params: {} },
    { save: withForm(saveInput, api.talent.setSaved), hideNames: withForm(hideNamesInput, api.finding.setHideNames) },
  );
}

export default function MatchesPage({
  loaderData: { requirement, list, programmes, hideNames },
}: Route.ComponentProps): ReactNode {
  const { id, position, timeline, skills } = requirement;
  const comparison = useComparison();
  return (
    <>
      <PageHeader title={`Matches for ${position}`} back={{ to: "/Hiring_Requirements", label: "Hiring Requirements" }}>
        <HideNamesSwitch checked={hideNames} />
      </PageHeader>
      <Panel>
        <Facts
          items={{
            Location: <JobPlace {...requirement} />,
            Duration: timeline,
            "Positions Available": openingsLeft(requirement),
            Skills: skills.length > 0 && <Tags items={skills} />,
          }}
        />
        <MatchRule />
      </Panel>
      <ListView
        list={list}
        searchLabel={hideNames ? "Search by skill" : "Search by name or skill"}
        filters={[programmeFilter(programmes)]}
        empty={
          <EmptyState icon={IconUsers} title="No candidates yet">
            Matches appear here when the school makes people available.
          </EmptyState>
        }
      >
        {list.items.map((candidate) => (
          <MatchCard key={candidate.id} candidate={candidate} requirementId={id} comparison={comparison} />
        ))}
      </ListView>
      <CompareBar comparison={comparison} requirementId={id} />
    </>
  );
}
