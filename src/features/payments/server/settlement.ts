import { eq, or } from "drizzle-orm";
import type Stripe from "stripe";
import { id } from "~/platform/fields";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import { inTransaction, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { moneyWriter } from "~/platform/server/settings";
import { written } from "~/platform/words";
import { paidSoFar } from "./account";
import { alertAdmins, lockPayer, mailPayer, recordOrder } from "./books";
import { currencyCode } from "./currency";
import { idOf } from "./stripe";
import { cardPayments, orders, purchaseLinks } from "./tables";

export type CardPayment = typeof cardPayments.$inferSelect;

/** What Stripe says of a payment, whether by webhook or when asked. */
interface Report {
  stripeId: string;
  /** Our own id, for when the reply that told us Stripe's was lost. */
  paymentId: string | undefined;
  state: "open" | "processing" | "paid" | "failed";
  amountCents: number | null;
  currency: string | null;
  reference: string;
}

export function sessionReport(session: Stripe.Checkout.Session, { failed = false } = {}): Report {
  const intent = typeof session.payment_intent === "object" ? session.payment_intent?.status : undefined;
  const bounced = failed || intent === "requires_payment_method" || intent === "canceled";
  const unpaid =
    session.status === "open" ? "open" : session.status === "complete" && !bounced ? "processing" : "failed";
  return {
    stripeId: session.id,
    paymentId: session.metadata?.paymentId,
    state: session.payment_status === "paid" ? "paid" : unpaid,
    amountCents: session.amount_total,
    currency: session.currency,
    reference: idOf(session.payment_intent) ?? session.id,
  };
}

const INTENT_STATES: Record<string, Report["state"]> = {
  succeeded: "paid",
  processing: "processing",
  canceled: "failed",
};

/** A declined card leaves the fee open, since the next card goes on the same intent. */
export function intentReport(intent: Stripe.PaymentIntent): Report {
  const { id: stripeId, metadata, status, amount_received: amountCents, currency } = intent;
  return {
    stripeId,
    paymentId: metadata?.paymentId,
    state: INTENT_STATES[status] ?? "open",
    amountCents,
    currency,
    reference: stripeId,
  };
}

/** A payment only moves up this list, so that late and repeated news changes nothing. Money outranks a failure. */
const PROGRESS: CardPayment["state"][] = ["open", "processing", "failed", "review", "paid"];

export async function settle(outer: Scope, report: Report): Promise<void> {
  const formatCents = await moneyWriter(outer);
  const ours = id.safeParse(report.paymentId).data;
  const [known] = await outer.db
    .select({ payment: cardPayments, link: purchaseLinks })
    .from(cardPayments)
    .leftJoin(purchaseLinks, eq(purchaseLinks.id, cardPayments.linkId))
    .where(or(eq(cardPayments.stripeId, report.stripeId), ours ? eq(cardPayments.id, ours) : undefined));
  // The Stripe account may take other payments too.
  if (!known || (known.payment.stripeId ?? report.stripeId) !== report.stripeId) return;
  const { link } = known;
  await inTransaction(outer, async (scope) => {
    const { db } = scope;
    const own = eq(cardPayments.id, known.payment.id);
    // Anybody can type any address beside a fee, so that names no record.
    const candidate = link ? await lockPayer(scope, link) : undefined;
    const payment = onlyRow(await db.select().from(cardPayments).where(own).for("no key update"));
    const asAsked = report.amountCents === payment.amountCents && report.currency === (await currencyCode(scope));
    const state = report.state === "paid" && !asAsked ? "review" : report.state;
    if (PROGRESS.indexOf(state) <= PROGRESS.indexOf(payment.state)) return;
    await db.update(cardPayments).set({ state, stripeId: report.stripeId }).where(own);
    const payer = link ?? { candidateId: null, email: payment.email };
    if (state === "review") {
      const got = `${((report.amountCents ?? 0) / 100).toFixed(2)} ${report.currency?.toUpperCase()}`;
      const who = candidate ? fullName(candidate) : payer.email;
      // @english
      const text = (): string =>
        `Stripe reports ${got} from ${who} for ${report.reference}, where ${formatCents(payment.amountCents)} was asked. No order was made. Refund it in Stripe, or record it by hand.`;
      return alertAdmins(
        scope,
        payer,
        () => ({ subject: "A payment came in the wrong amount", blocks: [text()] }),
        link ? "/admin/payments/links?state=review" : undefined,
      );
    }
    if (state === "failed" && payment.state === "processing") {
      return mailPayer(scope, { ...payer, language: payment.language }, () => ({
        subject: t`Your payment did not go through`,
        blocks: [
          t`Your bank did not complete the payment for: ${written(payment.description)}. Please try again, or contact the school.`,
        ],
      }));
    }
    if (state !== "paid") return;
    const twice = link && (await db.$count(orders, eq(orders.linkId, link.id))) > 0;
    const { name, phone, amountCents, description } = payment;
    const order = await recordOrder(scope, candidate, {
      ...{ name, phone, amountCents, description, candidateId: payer.candidateId, email: payer.email },
      ...{ paymentReference: report.reference, method: "card", cardPaymentId: payment.id, language: payment.language },
      ...(link && { linkId: link.id, programmeId: link.programmeId, cohortId: link.cohortId }),
    });
    const theirs = { candidateId: order.candidateId, email: candidate?.email ?? order.email };
    const overpaid = link && (await paidSoFar(scope, { ...theirs, programmeId: link.programmeId })) > link.priceCents;
    if (twice || overpaid || link?.revokedAt) {
      // @english
      const why = twice
        ? "Its purchase link had already been paid"
        : overpaid
          ? "This person has now paid more than the price"
          : "Its purchase link had been revoked";
      await alertAdmins(scope, order, () => ({
        subject: `Order ${order.number} was not expected`,
        blocks: [`${why}. You may want to refund it.`],
      }));
    }
  });
}
