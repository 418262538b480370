import { and, eq, or } from "drizzle-orm";
import type Stripe from "stripe";
import { id } from "~/platform/fields";
import { t } from "~/platform/macros";
import { inTransaction, type Scope } from "~/platform/server/context";
import type { Job } from "~/platform/server/jobs/job";
import { moneyWriter } from "~/platform/server/settings";
import { DAY_MS } from "~/platform/time";
import { written } from "~/platform/words";
import { alertAdmins, mailPayer, type OrderRow } from "./books";
import { idOf, stripeClient } from "./stripe";
import { orders, refunds } from "./tables";

type Refund = typeof refunds.$inferSelect;

/** A refund only moves up this list. One that has succeeded can still bounce. */
const PROGRESS: Refund["state"][] = ["pending", "succeeded", "failed"];

const STATES: Record<string, Refund["state"]> = { succeeded: "succeeded", failed: "failed", canceled: "failed" };

const LOOK_BACK_MS = 30 * DAY_MS;

export async function tellOfRefund(
  scope: Scope,
  order: OrderRow,
  { state, amountCents }: Pick<Refund, "state" | "amountCents">,
): Promise<void> {
  const formatCents = await moneyWriter(scope);
  if (state === "succeeded") {
    await mailPayer(scope, order, () => ({
      subject: t`Refund for order ${order.number}`,
      blocks: [
        t`The school has refunded ${formatCents(amountCents)} of order ${order.number}: ${written(order.description)}. It can take some days to reach you.`,
      ],
    }));
  } else if (state === "failed") {
    await alertAdmins(scope, order, () => ({
      subject: "A refund has failed",
      blocks: [`Stripe could not refund ${formatCents(amountCents)} of order ${order.number}. Its dashboard says why.`],
    }));
  }
}

type RefundReport = Pick<Stripe.Refund, "id" | "status" | "amount" | "payment_intent" | "metadata">;

async function lockPaidOrder(
  { db }: Scope,
  report: Pick<RefundReport, "payment_intent">,
): Promise<OrderRow | undefined> {
  const paid = eq(orders.paymentReference, idOf(report.payment_intent) ?? "");
  return (await db.select().from(orders).where(paid).for("no key update"))[0];
}

/** Also takes in a refund that was made in Stripe's own dashboard. */
export function settleRefund(outer: Scope, report: RefundReport): Promise<void> {
  return inTransaction(outer, async (scope) => {
    const { db } = scope;
    const order = await lockPaidOrder(scope, report);
    if (!order) return;
    const ours = id.safeParse(report.metadata?.refundId).data;
    const same = or(eq(refunds.refundReference, report.id), ours ? eq(refunds.id, ours) : undefined);
    const [known] = await db
      .select()
      .from(refunds)
      .where(and(eq(refunds.orderId, order.id), same));
    const reported = STATES[report.status ?? ""] ?? "pending";
    const state = known && PROGRESS.indexOf(known.state) > PROGRESS.indexOf(reported) ? known.state : reported;
    const row = { refundReference: report.id, amountCents: report.amount, state };
    if (known) await db.update(refunds).set(row).where(eq(refunds.id, known.id));
    else await db.insert(refunds).values({ ...row, orderId: order.id, refundedAt: scope.now });
    if (state !== known?.state) await tellOfRefund(scope, order, row);
  });
}

/** A dispute that the school has lost took the money back, so it is booked as a refund. */
export function settleDispute(outer: Scope, dispute: Stripe.Dispute): Promise<void> {
  return inTransaction(outer, async (scope) => {
    const { db } = scope;
    const formatCents = await moneyWriter({ db });
    const order = dispute.status === "lost" && (await lockPaidOrder(scope, dispute));
    if (!order) return;
    const { rowCount } = await db
      .insert(refunds)
      .values({
        orderId: order.id,
        refundReference: dispute.id,
        amountCents: Math.min(dispute.amount, order.amountCents),
        refundedAt: scope.now,
      })
      .onConflictDoNothing();
    if (!rowCount) return;
    await alertAdmins(scope, order, () => ({
      subject: "A card payment was taken back",
      blocks: [
        `The payer's bank took back ${formatCents(dispute.amount)} of order ${order.number} after a dispute. The books show it as a refund.`,
      ],
    }));
  });
}

/** Its payload is a PaymentIntent's id, or empty for every recent refund. */
export const readRefundsJob: Job = {
  name: "read-refunds",
  label: "Asking Stripe about refunds",
  slow: true,
  lane: "stripe",
  async run(scope, intentId) {
    if (!scope.services.config.stripe) return;
    const which = intentId
      ? { payment_intent: intentId }
      : { created: { gte: Math.floor((+scope.now - LOOK_BACK_MS) / 1000) } };
    for await (const refund of (await stripeClient(scope)).refunds.list({ ...which, limit: 100 }))
      await settleRefund(scope, refund);
  },
};

export const sendRefundJob: Job = {
  name: "send-refund",
  label: "Sending refunds to Stripe",
  slow: true,
  lane: "stripe",
  async run(scope, refundId) {
    const unsent = async () => {
      const [row] = await scope.db
        .select({ amount: refunds.amountCents, payment_intent: orders.paymentReference })
        .from(refunds)
        .innerJoin(orders, eq(orders.id, refunds.orderId))
        .where(and(eq(refunds.refundReference, refundId), eq(refunds.state, "pending")));
      return row;
    };
    const wanted = await unsent();
    if (!wanted) return;
    const stripe = await stripeClient(scope);
    // Stripe forgets an idempotency key after a day, and an earlier try may have gone through.
    await readRefundsJob.run(scope, wanted.payment_intent);
    if (!(await unsent())) return;
    const request = { ...wanted, metadata: { refundId } };
    const refund = await stripe.refunds.create(request, { idempotencyKey: refundId }).catch((error: unknown) => {
      if (error instanceof stripe.errors.StripeInvalidRequestError || error instanceof stripe.errors.StripeCardError) {
        return { ...request, id: refundId, status: "failed" };
      }
      throw error;
    });
    await settleRefund(scope, refund);
  },
};
