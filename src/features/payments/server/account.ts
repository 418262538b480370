import { and, eq, or, type SQL, sql } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";
import { orders, type purchaseLinks, refundedCents } from "./tables";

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
  const paid = await db
    .select({ amountCents: orders.amountCents, refundedCents })
    .from(orders)
    .where(rowsOfAccount(orders, account));
  return paid.reduce((sum, order) => sum + order.amountCents - order.refundedCents, 0);
}
