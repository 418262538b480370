import { IconUsers } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { MAX_COMPARED } from "~/features/talent/labels";
import { matchesPath } from "~/features/talent/paths";
import type { Requirement } from "~/features/talent/schemas";
import { type Compared, ComparisonTable } from "~/features/talent/ui/comparison-table";
import { id } from "~/platform/fields";
import { Notice } from "~/ui/notice";
import { EmptyState, PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/compare";

interface Comparison {
  people: Compared[];
  requirement: Requirement | undefined;
  leftOut: boolean;
}

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Comparison> {
  const params = new URL(request.url).searchParams;
  const asked = [...new Set(params.get("ids")?.split(","))].filter((one) => id.safeParse(one).success);
  const requirementId = params.get("requirement");
  const requirement = requirementId ? await api.finding.getRequirement({ id: requirementId }) : undefined;
  const chosen = asked.slice(0, MAX_COMPARED);
  if (chosen.length === 0) return { people: [], requirement, leftOut: false };
  const ids = chosen.join(",");
  const visible = (await api.candidates.listCandidates({ ids })).items.map((candidate) => candidate.id);
  const matches = requirement ? (await api.finding.listMatches({ id: requirement.id, ids })).items : [];
  const people = await Promise.all(
    chosen
      .filter((one) => visible.includes(one))
      .map(async (one) => ({
        ...(await api.candidates.getProfile({ id: one })),
        match: matches.find((candidate) => candidate.id === one)?.match,
      })),
  );
  return { people, requirement, leftOut: people.length < asked.length };
}

export default function Compare({ loaderData: { people, requirement, leftOut } }: Route.ComponentProps): ReactNode {
  return (
    <>
      <PageHeader
        title="Compare candidates"
        lead={requirement && `For ${requirement.position}, ${requirement.location}.`}
        back={
          requirement
            ? { to: matchesPath(requirement.id), label: "Matches" }
            : { to: "/View_Candidates", label: "Candidates" }
        }
      />
      {leftOut && (
        <Notice>Somebody is left out. A comparison holds up to {MAX_COMPARED} people who are still available.</Notice>
      )}
      {people.length > 0 ? (
        <ComparisonTable people={people} requirementId={requirement?.id} />
      ) : (
        <Panel>
          <EmptyState icon={IconUsers} title="Nobody to compare">
            Check Compare on up to {MAX_COMPARED} candidates or matches.
          </EmptyState>
        </Panel>
      )}
    </>
  );
}
