import type { ReactNode } from "react";
import type { PublishedCohort } from "~/features/reports/outcomes/schemas";
import { PublishedOutcomes } from "~/features/reports/ui/published-outcomes";
import { Hero, MoreLink } from "~/features/site/ui/sections";
import type { Route } from "./+types/outcomes";
import { ListedTitle } from "./listed-title";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<PublishedCohort[]> {
  return (await api.outcomes.listPublishedOutcomes()).items;
}

export default function Outcomes({ loaderData }: Route.ComponentProps): ReactNode {
  return (
    <>
      <ListedTitle />
      <Hero
        kicker="Outcomes"
        title="What became of our students"
        lead="Every rate comes with the numbers behind it, and graduates we could not reach count as not employed."
      >
        <div data-screen-only>
          <MoreLink to="#method">How we count</MoreLink>
        </div>
      </Hero>
      <PublishedOutcomes cohorts={loaderData} />
    </>
  );
}
