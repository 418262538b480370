import type { AppLoadContext } from "react-router";
import type { CandidateSummary } from "~/features/candidates/views";
import { type SearchOptions, searchAddress } from "~/features/talent/schemas";
import type { Listing } from "~/ui/lists/listing";
import { loadListing } from "~/ui/lists/listing";

export type SearchListing = { list: Listing<CandidateSummary> } & SearchOptions;

/** What `CandidateSearch` shows. */
export async function loadSearch(
  { request, context: { api } }: { request: Request; context: AppLoadContext },
  savedOnly = false,
): Promise<SearchListing> {
  const [list, options] = await Promise.all([
    loadListing(
      request,
      searchAddress,
      (query) => api.candidates.listCandidates({ ...query, saved: savedOnly || query.saved }),
      {
        sort: "grade",
        pageSize: "12",
      },
    ),

    api.finding.getSearchOptions(),
  ]);
  return { list, ...options };
}
