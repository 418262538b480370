import { eq } from "drizzle-orm";
import { METHODS, REFUND_STATES } from "~/features/payments/labels";
import { entry } from "~/platform/history";
import { moneyWriter } from "~/platform/server/settings";
import type { HistorySource } from "~/platform/server/table-rules";
import { orders, ordersOf, refunds } from "./tables";

export const paid: HistorySource = {
  turn: "keeping records",
  needs: "payments.read",
  async read(db, { candidateId: id, email }) {
    const formatCents = await moneyWriter({ db });
    const theirs = ordersOf([{ id, email }]);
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
          `${refund.isDispute ? "Dispute" : "Refund"} of ${formatCents(refund.amountCents)}`,
          `Order ${number} · ${refund.isDispute ? { pending: "Open", succeeded: "Lost", failed: "Won" }[refund.state] : REFUND_STATES[refund.state]}`,
        ),
      ),
    ];
  },
};
