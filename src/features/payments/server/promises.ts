import { and, desc, eq, type SQL } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";
import { schoolToday } from "~/platform/server/settings";
import { linkState } from "./link-state";
import { purchaseLinks } from "./tables";

type Link = typeof purchaseLinks.$inferSelect;

/** The newest first: its terms are those of the next payment, however that is made. */
export async function openLinks(scope: Scope, which: SQL | undefined): Promise<Link[]> {
  const isOpen = eq(linkState(await schoolToday(scope)), "open");
  return scope.db
    .select()
    .from(purchaseLinks)
    .where(and(which, eq(purchaseLinks.forPlan, false), isOpen))
    .orderBy(desc(purchaseLinks.createdAt));
}

/** A link's scholarship is entered with the next payment. Until then the balance is more than the link asks, by this. */
export function promisedBy(link: Link | undefined, enteredCents: number): number {
  return link && !link.round ? Math.max(0, link.scholarshipCents - enteredCents) : 0;
}
