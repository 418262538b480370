import { IconChecks } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import { REVIEWS_PAGE } from "~/features/admissions/labels";
import type { ReviewTask } from "~/features/admissions/steps/case-schemas";
import { reviewQuery } from "~/features/admissions/steps/case-schemas";
import { ReviewLines } from "~/features/admissions/ui/steps/scores";
import { Button } from "~/ui/kit/button";
import { Stack } from "~/ui/kit/layout";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";
import { Pager } from "~/ui/lists/pager";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/reviews";
import { AdmissionsHeader } from "./admissions-header";

export async function loader({ request, context: { api } }: Route.LoaderArgs): Promise<Listing<ReviewTask>> {
  return loadListing(request, reviewQuery, api.steps.listOwnReviews);
}

export default function Reviews({ loaderData: list }: Route.ComponentProps): ReactNode {
  const scored = useSearchParams()[0].has("scored");
  return (
    <>
      <AdmissionsHeader title="Your reviews" lead="You see others' scores once you have given your own.">
        <Button component={Link} to={scored ? REVIEWS_PAGE : "?scored=on"} variant="default">
          {scored ? "Still to score" : "Already scored"}
        </Button>
      </AdmissionsHeader>
      <Stack maw="46rem">
        <Panel>
          {list.items.length > 0 ? (
            <ReviewLines items={list.items} />
          ) : (
            <EmptyState icon={IconChecks} title={scored ? "None yet" : "Nothing to score"}>
              You get a mail when an application is given to you.
            </EmptyState>
          )}
        </Panel>
        <Pager list={list} />
      </Stack>
    </>
  );
}
