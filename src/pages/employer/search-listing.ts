import type { AppLoadContext } from "react-router";
import { type SearchOptions, searchAddress } from "~/features/talent/schemas";
import type { CandidateListing } from "~/pages/candidate-listing";
import { loadListing } from "~/ui/lists/listing";

export type SearchListing = Pick<CandidateListing, "list"> & SearchOptions;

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
