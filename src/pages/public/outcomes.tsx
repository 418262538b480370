import type { ReactNode } from "react";
import type { PublishedCohort } from "~/features/reports/outcomes/schemas";
import { PublishedOutcomes } from "~/features/reports/ui/published-outcomes";
import { Hero, MoreLink } from "~/features/site/ui/sections";
import { Trans, t } from "~/platform/macros";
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
        kicker={t`Outcomes`}
        title={t`What became of our students`}
        lead={t`Every rate comes with the numbers behind it, and graduates we could not reach count as not employed.`}
      >
        <div data-screen-only>
          <MoreLink to="#method">
            <Trans>How we count</Trans>
          </MoreLink>
        </div>
      </Hero>
      <PublishedOutcomes cohorts={loaderData} />
    </>
  );
}
