import type { ReactNode } from "react";
import { CohortHeader } from "~/features/training/ui/cohort-header";
import { Gradebook, GradebookNotices } from "~/features/training/ui/gradebook";
import { EmptyRoster, ROSTER_FILTERS } from "~/features/training/ui/roster-parts";
import { useGradebook } from "~/features/training/ui/use-gradebook";
import { UnsavedGuard } from "~/ui/forms/unsaved-guard";
import { ExportButton } from "~/ui/lists/export-button";
import { ListView } from "~/ui/lists/list-view";
import type { Route } from "./+types/gradebook";
import { loadRoster, type RosterListing } from "./roster-listing";

type Loaded = RosterListing & { askedAt?: number };

export function loader(args: Route.LoaderArgs): Promise<Loaded> {
  return loadRoster(args);
}

/** Notes when a load began, since it may lack a grade that was saved while it was under way. */
export async function clientLoader({ serverLoader }: Route.ClientLoaderArgs): Promise<Loaded> {
  const askedAt = performance.now();
  return { ...(await serverLoader()), askedAt };
}

export default function CohortGradebook({
  loaderData: { cohort, list, measures, askedAt },
}: Route.ComponentProps): ReactNode {
  const store = useGradebook(cohort.id);
  return (
    <>
      <CohortHeader cohort={cohort}>
        <ExportButton from={`/api/v1/cohorts/${cohort.id}/roster/export`} />
      </CohortHeader>
      <ListView list={list} searchLabel="Search by name or email" filters={ROSTER_FILTERS} empty={<EmptyRoster />}>
        <Gradebook
          readOnly={!cohort.mayGrade}
          cohortId={cohort.id}
          measures={measures}
          students={list.items}
          askedAt={askedAt}
          store={store}
        />
      </ListView>
      <GradebookNotices store={store} />
      <UnsavedGuard unsaved={store.unsaved > 0} saving={store.saving} />
    </>
  );
}
