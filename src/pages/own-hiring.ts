import type { AppLoadContext } from "react-router";
import type { Hiring } from "~/features/placements/ui/hiring-panels";
import { LIMITS } from "~/platform/limits";

/** One person's offers and documents. A student needs no id. */
export async function loadHiring({ api }: Pick<AppLoadContext, "api">, candidateId?: string): Promise<Hiring> {
  const query = { candidateId, pageSize: LIMITS.pageSize };
  const [offers, documents] = await Promise.all([
    api.placements.listOffers(query),
    api.placements.listDocuments(query),
  ]);
  return { offers: offers.items, documents: documents.items };
}
