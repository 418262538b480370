import type { AppLoadContext } from "react-router";
import { type CandidateSummary, candidateQuery } from "~/features/candidates/views";
import type { Programme } from "~/features/school/schemas";
import { type Listing, loadListing } from "~/ui/lists/listing";

export interface CandidateListing {
  list: Listing<CandidateSummary>;
  programmes: Programme[];
}

/** What every page that lists candidates loads. The caller's role decides who is in the list. */
export async function loadCandidates(
  { request, context: { api } }: { request: Request; context: AppLoadContext },
  defaults: Record<string, string>,
): Promise<CandidateListing> {
  return {
    list: await loadListing(request, candidateQuery, api.candidates.listCandidates, defaults),
    programmes: (await api.training.listProgrammes({ withArchived: true })).items,
  };
}
