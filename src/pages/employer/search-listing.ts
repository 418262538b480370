import type { AppLoadContext } from "react-router";
import { type SearchOptions, searchAddress } from "~/features/talent/schemas";
import type { CandidateListing } from "~/pages/candidate-listing";
import { loadListing } from "~/ui/lists/listing";

export type SearchListing = CandidateListing & SearchOptions;

/** What `CandidateSearch` shows. */
export async function loadSearch(
  { request, context: { api } }: { request: Request; context: AppLoadContext },
  savedOnly = false,
): Promise<SearchListing> {
  const [list, programmes, options] = await Promise.all([
    loadListing(
      request,
      searchAddress,
      (query) => api.candidates.listCandidates({ ...query, saved: savedOnly || query.saved }),
      {
        sort: "grade",
        pageSize: "12",
      },
    ),
    api.training.listProgrammes(),
    api.finding.getSearchOptions(),
  ]);
  return { list, programmes: programmes.items, ...options };
}
