import type { AppLoadContext } from "react-router";
import type { Hiring } from "~/features/placements/ui/hiring-panels";
import { LIMITS } from "~/platform/limits";

/** A student's own offers and documents. */
export async function loadHiring({ api }: Pick<AppLoadContext, "api">): Promise<Hiring> {
  const query = { pageSize: LIMITS.pageSize };
  const [offers, documents] = await Promise.all([
    api.placements.listOffers(query),
    api.placements.listDocuments(query),
  ]);
  return { offers: offers.items, documents: documents.items };
}
