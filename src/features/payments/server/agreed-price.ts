import { and, desc, eq, min } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import { moneyWriter, schoolToday } from "~/platform/server/settings";
import { type Account, rowsOfAccount } from "./account";
import { linkState } from "./link-state";
import { orders, purchaseLinks } from "./tables";

/**
 * What somebody who pays outside Stripe owes in all. An open link's terms come first, then those of an earlier
 * payment, then today's price. A scholarship that is named now comes off the full price.
 */
export async function agreedPrice(
  scope: Scope,
  account: Account,
  { priceCents: todays, scholarshipCents }: { priceCents: number; scholarshipCents: number | undefined },
): Promise<number> {
  const formatCents = await moneyWriter(scope);
  const { db } = scope;
  const [link] = await db
    .select()
    .from(purchaseLinks)
    .where(and(rowsOfAccount(purchaseLinks, account), eq(linkState(await schoolToday(scope)), "open")))
    .orderBy(desc(purchaseLinks.createdAt));
  const price = link?.priceCents ?? todays;
  if (scholarshipCents !== undefined) {
    if (scholarshipCents > price)
      throw invalid("scholarshipCents", `This is more than the price, ${formatCents(price)}.`);
    return price - scholarshipCents;
  }
  if (link) return price - link.scholarshipCents;
  const [earlier] = await db
    .select({ cents: min(orders.agreedCents) })
    .from(orders)
    .where(rowsOfAccount(orders, account));
  return earlier?.cents ?? price;
}
