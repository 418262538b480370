import type { AppLoadContext } from "react-router";
import type * as z from "zod";
import { type CandidateSummary, candidateQuery } from "~/features/candidates/views";
import { type SearchOptions, searchAddress } from "~/features/talent/schemas";
import type { CandidateListing } from "~/pages/candidate-listing";
import type { List } from "~/platform/lists";
import { loadListing } from "~/ui/lists/listing";

export type SearchListing = CandidateListing & SearchOptions;

type Query = z.output<typeof candidateQuery>;

/** The search reads names and the skills that people list. Where that finds nobody, the words may name coursework. */
async function search(api: AppLoadContext["api"], query: Query): Promise<List<CandidateSummary>> {
  const listed = await api.candidates.listCandidates(query);
  if (listed.total > 0 || !query.q) return listed;
  const asSkill = candidateQuery.safeParse({
    ...query,
    q: undefined,
    skills: [query.skills ?? [], query.q].flat().join(","),
  });
  return asSkill.success ? api.candidates.listCandidates(asSkill.data) : listed;
}

/** What `CandidateSearch` shows. */
export async function loadSearch(
  { request, context: { api } }: { request: Request; context: AppLoadContext },
  savedOnly = false,
): Promise<SearchListing> {
  const [list, programmes, options] = await Promise.all([
    loadListing(request, searchAddress, (query) => search(api, { ...query, saved: savedOnly || query.saved }), {
      sort: "grade",
      pageSize: "12",
    }),
    api.training.listProgrammes(),
    api.finding.getSearchOptions(),
  ]);
  return { list, programmes: programmes.items, ...options };
}
