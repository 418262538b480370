import { SECOND_THOUGHTS } from "~/features/payments/labels";
import type { Scope } from "~/platform/server/context";
import { refusal } from "~/platform/server/errors";
import { moneyWriter, schoolToday } from "~/platform/server/settings";
import { type Account, rowsOfAccount } from "./account";
import type { PriceTerms } from "./ledger/balances";
import { leftUnder, readBalance } from "./ledger/balances";
import { linkState } from "./link-state";
import { purchaseLinks } from "./tables";

/** Refuses what may be meant, but is more often a slip. The sender can insist. */
export async function thinkTwice(
  scope: Scope,
  account: Account,
  sale: { amountCents: number; terms: PriceTerms; byLink: boolean },
): Promise<void> {
  const formatCents = await moneyWriter(scope);
  const links = await scope.db
    .select({ state: linkState(await schoolToday(scope)) })
    .from(purchaseLinks)
    .where(rowsOfAccount(purchaseLinks, account));
  const has = (wanted: string): boolean => links.some(({ state }) => state === wanted);
  const balance = await readBalance(scope, account);
  const [total, price] = [balance.paidCents + sale.amountCents, balance.paidCents + leftUnder(sale.terms, balance)];
  const doubts = [
    !account.candidateId && "Nobody is on record under this address.",
    sale.byLink && has("open") && "They already have an open link for this program, and could pay both.",
    has("confirming") && "A payment of theirs is being confirmed.",
    total > price && `They would have paid ${formatCents(total)} in all, and the price is ${formatCents(price)}.`,
  ].filter(Boolean);
  if (doubts.length > 0) throw refusal(409, SECOND_THOUGHTS, doubts.join(" "));
}
