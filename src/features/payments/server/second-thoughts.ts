import { and, eq, inArray, or, type SQL, sql } from "drizzle-orm";
import { SECOND_THOUGHTS } from "~/features/payments/labels";
import { formatCents } from "~/platform/money";
import type { Scope } from "~/platform/server/context";
import { refusal } from "~/platform/server/errors";
import { schoolToday } from "~/platform/server/settings";
import { linkState } from "./link-state";
import { orders, purchaseLinks, refunds } from "./tables";

export interface Account {
  candidateId: string | null;
  email: string | null;
  programmeId: string;
}

export function rowsOfAccount(
  table: typeof orders | typeof purchaseLinks,
  { candidateId, email, programmeId }: Account,
): SQL | undefined {
  const theirs = or(
    candidateId ? eq(table.candidateId, candidateId) : undefined,
    email ? eq(table.email, email) : undefined,
  );
  return and(theirs ?? sql`false`, eq(table.programmeId, programmeId));
}

/** What has been paid for a person's programme, less refunds. */
export async function paidSoFar({ db }: Scope, account: Account): Promise<number> {
  const paid = await db.select().from(orders).where(rowsOfAccount(orders, account));
  const given = await db
    .select()
    .from(refunds)
    .where(
      inArray(
        refunds.orderId,
        paid.map(({ id }) => id),
      ),
    );
  const total = (rows: { amountCents: number }[]): number =>
    rows.reduce((sum, { amountCents }) => sum + amountCents, 0);
  return total(paid) - total(given.filter(({ state }) => state !== "failed"));
}

/** Refuses what may be meant, but is more often a slip. The sender can insist. */
export async function thinkTwice(
  scope: Scope,
  account: Account,
  sale: { amountCents: number; priceCents: number; byLink: boolean },
): Promise<void> {
  const links = await scope.db
    .select({ state: linkState(await schoolToday(scope)) })
    .from(purchaseLinks)
    .where(rowsOfAccount(purchaseLinks, account));
  const has = (wanted: string): boolean => links.some(({ state }) => state === wanted);
  const total = (await paidSoFar(scope, account)) + sale.amountCents;
  const doubts = [
    !account.candidateId && "Nobody is on record under this address.",
    sale.byLink && has("open") && "They already have an open link for this program, and could pay both.",
    has("confirming") && "A payment of theirs is being confirmed.",
    total > sale.priceCents &&
      `They would have paid ${formatCents(total)} in all, and the price is ${formatCents(sale.priceCents)}.`,
  ].filter(Boolean);
  if (doubts.length > 0) throw refusal(409, SECOND_THOUGHTS, doubts.join(" "));
}
