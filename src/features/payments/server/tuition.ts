import { and, eq, sql } from "drizzle-orm";
import { programmes } from "~/features/school/server/tables";
import type { Scope } from "~/platform/server/context";
import type { Answered, Asked } from "~/platform/server/events";
import { orders, ordersOf, payerId, purchaseLinks, refundedCents } from "./tables";

const paidCents = sql<number>`sum(${orders.amountCents} - ${refundedCents})::int`;

const agreedCents = sql`coalesce(${orders.agreedCents}, ${purchaseLinks.priceCents} - ${purchaseLinks.scholarshipCents})`;

/** The lowest price that was agreed holds, scholarship and all. A refund reopens nothing, and $0 is a full scholarship. */
const balanceCents = sql<number | null>`case when min(${orders.amountCents}) > 0 then
  nullif(greatest(coalesce(min(${agreedCents}), min(${programmes.priceCents})) - sum(${orders.amountCents}), 0), 0)::int end`;

/** By candidate, for those of these people who have an order for the programme. */
export async function readTuition(
  { db }: Scope,
  { programmeId, people }: Asked<"tuition">,
): Promise<Answered<"tuition">> {
  const rows = await db
    .select({ payer: payerId.as("payer"), paidCents, balanceCents })
    .from(orders)
    .innerJoin(programmes, eq(programmes.id, orders.programmeId))
    .leftJoin(purchaseLinks, eq(purchaseLinks.id, orders.linkId))
    .where(and(eq(orders.programmeId, programmeId), ordersOf(people)))
    .groupBy(({ payer }) => payer);
  return new Map(rows.map(({ payer, ...tuition }) => [payer, tuition]));
}
