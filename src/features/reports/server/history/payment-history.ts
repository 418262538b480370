import { eq } from "drizzle-orm";
import { METHODS, REFUND_STATES } from "~/features/payments/labels";
import { orders, ordersOf, refunds } from "~/features/payments/server/tables";
import { formatCents } from "~/platform/money";
import { entry, type HistorySource } from "./entries";

export const paid: HistorySource = async (db, candidate) => {
  const theirs = ordersOf([candidate]);
  const bought = await db.select().from(orders).where(theirs);
  const given = await db.select().from(refunds).innerJoin(orders, eq(orders.id, refunds.orderId)).where(theirs);
  return [
    ...bought.flatMap(({ paidAt, amountCents, number, description, method }) =>
      entry(
        paidAt,
        "account",
        `Paid ${formatCents(amountCents)}`,
        `Order ${number} · ${description} · ${METHODS[method]}`,
      ),
    ),
    ...given.flatMap(({ refunds: refund, orders: { number } }) =>
      entry(
        refund.refundedAt,
        "account",
        `Refund of ${formatCents(refund.amountCents)}`,
        `Order ${number} · ${REFUND_STATES[refund.state]}`,
      ),
    ),
  ];
};
