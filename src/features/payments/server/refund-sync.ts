import { and, eq, or } from "drizzle-orm";
import type Stripe from "stripe";
import { currentAmong } from "~/features/training/seat-rules";
import { enrolmentsOf } from "~/features/training/server/enrolments";
import { annotateSeats } from "~/features/training/server/seats";
import { DAY_MS } from "~/platform/durations";
import { pickParts } from "~/platform/edits";
import { id } from "~/platform/fields";
import { t } from "~/platform/macros";
import type { TransactionScope } from "~/platform/server/context";
import { inTransaction, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { lockForEdit } from "~/platform/server/edits";
import { propertyOf } from "~/platform/server/health-check";
import type { Job } from "~/platform/server/jobs/job";
import { moneyWriter } from "~/platform/server/settings";
import { written } from "~/platform/words";
import type { Account } from "./account";
import { alertAdmins, mailPayer } from "./books";
import { followAccount } from "./ledger/following";
import { accountOfOrder, enterRefund, reverseRefund } from "./ledger/money-moves";
import { idOf, stripeClient } from "./stripe";
import type { OrderRow } from "./tables";
import { earlyReports, orders, refunds } from "./tables";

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
    await mailPayer(scope, order, () => {
      const [amount, { number }] = [formatCents(amountCents), order];
      return {
        subject: t`Your refund for order ${number} did not go through`,
        blocks: [
          t`We could not return ${amount} to your card. The school still owes it to you, and will write to you about another way.`,
        ],
      };
    });
    await alertAdmins(scope, order, () => ({
      subject: "A refund has failed",
      blocks: [`Stripe could not refund ${formatCents(amountCents)} of order ${order.number}. Its dashboard says why.`],
    }));
  }
}

type Report = typeof earlyReports.$inferSelect.report & { ours?: string | undefined };

/** An inquiry takes no money. A dispute does from the start, as does a bank debit that comes back. */
const DISPUTES: Record<string, Refund["state"]> = {
  needs_response: "pending",
  under_review: "pending",
  lost: "succeeded",
  won: "failed",
};

/** @english */
const DISPUTE_NEWS = {
  pending: [
    "A card payment is disputed",
    "It is owed again until the dispute is won. Answer it in Stripe's dashboard.",
  ],
  succeeded: ["A card payment was taken back", "The dispute is lost, and the amount is owed again."],
  failed: ["A dispute was won", "The money is back, and counts as paid again."],
} as const;

async function tellOfDispute(
  scope: Scope,
  order: OrderRow,
  { state, amountCents }: Refund,
  isNew: boolean,
): Promise<void> {
  const formatCents = await moneyWriter(scope);
  await alertAdmins(scope, order, () => ({
    subject: DISPUTE_NEWS[state][0],
    blocks: [`It is about ${formatCents(amountCents)} of order ${order.number}. ${DISPUTE_NEWS[state][1]}`],
  }));
  if (!isNew) return;
  await mailPayer(scope, order, () => {
    const [amount, { number }] = [formatCents(amountCents), order];
    return {
      subject: t`Your bank has taken back a payment`,
      blocks: [
        t`Your bank has taken back ${amount} of order ${number}, so it no longer counts as paid. If you did not expect this, please contact the school.`,
      ],
    };
  });
}

/** Somebody who left with a refund that has bounced is owed it again. */
async function oweAgain(scope: TransactionScope, { candidateId, programmeId }: Account): Promise<void> {
  const theirs = candidateId ? await enrolmentsOf(scope, [candidateId]) : [];
  const left = currentAmong(theirs.filter((seat) => seat.programmeId === programmeId && seat.status === "withdrawn"));
  if (left?.refund === "refunded") await annotateSeats(scope, [{ id: left.id, refund: "owed" }]);
}

/** The payer and the order must be locked. */
async function takeReport(
  scope: TransactionScope,
  order: OrderRow,
  { id: reference, status, amount, isDispute, ours }: Report,
): Promise<void> {
  const { db } = scope;
  const reported = isDispute ? DISPUTES[status ?? ""] : (STATES[status ?? ""] ?? "pending");
  if (!reported || order.voidedAt) return;
  const same = or(eq(refunds.refundReference, reference), ours ? eq(refunds.id, ours) : undefined);
  const [known] = await db
    .select()
    .from(refunds)
    .where(and(eq(refunds.orderId, order.id), same));
  const state = known && PROGRESS.indexOf(known.state) > PROGRESS.indexOf(reported) ? known.state : reported;
  const row = { refundReference: reference, state };
  const refund = onlyRow(
    await (known
      ? db.update(refunds).set(row).where(eq(refunds.id, known.id)).returning()
      : db
          .insert(refunds)
          .values({
            ...row,
            amountCents: Math.min(amount, order.amountCents),
            isDispute,
            orderId: order.id,
            refundedAt: scope.now,
          })
          .returning()),
  );
  if (state === known?.state) return;
  const account = await accountOfOrder(scope, order);
  await (state === "failed" ? reverseRefund(scope, refund) : enterRefund(scope, account, refund, false));
  if (account) await followAccount(scope, account);
  if (isDispute) return known || state !== "failed" ? tellOfDispute(scope, order, refund, !known) : undefined;
  if (account && state === "failed") await oweAgain(scope, account);
  await tellOfRefund(scope, order, refund);
}

/** Held by a payment too while it is settled, so that no news of it falls between. @english */
export const lockIntent = (scope: TransactionScope, reference: string): Promise<void> =>
  lockForEdit(scope, `intent ${reference}`);

function settleReport(outer: Scope, intent: Stripe.Refund["payment_intent"], report: Report): Promise<void> {
  const paymentReference = idOf(intent) ?? "";
  return inTransaction(outer, async (scope) => {
    const { db } = scope;
    await lockIntent(scope, paymentReference);
    const read = () => db.select().from(orders).where(eq(orders.paymentReference, paymentReference));
    const [order] = await read();
    if (order) {
      await accountOfOrder(scope, order);
      return takeReport(scope, onlyRow(await read().for("no key update")), report);
    }
    const isKept = and(eq(earlyReports.paymentReference, paymentReference), eq(earlyReports.report, report));
    if (!(await db.$count(earlyReports, isKept)))
      await db.insert(earlyReports).values({ paymentReference, report, createdAt: scope.now });
  });
}

export async function takeEarlyReports(scope: TransactionScope, order: OrderRow): Promise<void> {
  const early = await scope.db
    .delete(earlyReports)
    .where(eq(earlyReports.paymentReference, order.paymentReference))
    .returning();
  for (const { report } of early.sort((a, b) => +a.createdAt - +b.createdAt)) await takeReport(scope, order, report);
}

/** Also takes in a refund that was made in Stripe's own dashboard. */
export function settleRefund(
  scope: Scope,
  refund: Pick<Stripe.Refund, "id" | "status" | "amount" | "payment_intent" | "metadata">,
): Promise<void> {
  const ours = id.safeParse(refund.metadata?.refundId).data;
  return settleReport(scope, refund.payment_intent, {
    ...pickParts(refund, "id", "status", "amount"),
    isDispute: false,
    ours,
  });
}

export function settleDispute(scope: Scope, dispute: Stripe.Dispute): Promise<void> {
  return settleReport(scope, dispute.payment_intent, {
    ...pickParts(dispute, "id", "status", "amount"),
    isDispute: true,
  });
}

/** A dispute can stay open for months. */
const DISPUTES_LOOK_BACK_MS = 6 * LOOK_BACK_MS;

export const readDisputesJob: Job = {
  name: "read-disputes",
  label: "Asking Stripe about disputes",
  slow: true,
  lane: "stripe",
  async run(scope) {
    if (!scope.services.config.stripe) return;
    const created = { gte: Math.floor((+scope.now - DISPUTES_LOOK_BACK_MS) / 1000) };
    try {
      for await (const dispute of (await stripeClient(scope)).disputes.list({ created, limit: 100 }))
        await settleDispute(scope, dispute);
    } catch (error) {
      // A restricted key may not read them, and then the webhook has to do.
      if (propertyOf(error, "statusCode") !== 403) throw error;
    }
  },
};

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
