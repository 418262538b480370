import type { AppLoadContext } from "react-router";
import type { Cohort } from "~/features/school/schemas";
import { type Column, type RosterEntry, rosterQuery } from "~/features/training/roster-schemas";
import { LIMITS } from "~/platform/limits";
import { type Listing, loadListing } from "~/ui/lists/listing";

export interface RosterListing {
  cohort: Cohort;
  list: Listing<RosterEntry>;
  measures: Column[];
}

/** A whole class fits on one page, so that a column can be pasted in one go. */
export async function loadRoster({
  request,
  params: { id },
  context: { api },
}: {
  request: Request;
  params: { id: string };
  context: AppLoadContext;
}): Promise<RosterListing> {
  const cohort = await api.training.getCohort({ id });
  let measures: Column[] = [];
  const list = await loadListing(
    request,
    rosterQuery.omit({ id: true }),
    async (query) => {
      const { measures: sheet, ...page } = await api.training.getRoster({ ...query, id });
      measures = sheet;
      return page;
    },
    { pageSize: String(LIMITS.pageSize) },
  );
  return { cohort, list, measures };
}
