import { and, eq, isNull, or } from "drizzle-orm";
import type Stripe from "stripe";
import { id } from "~/platform/fields";
import { t } from "~/platform/macros";
import { asTyped } from "~/platform/money";
import { fullName } from "~/platform/names";
import { inTransaction, type Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { moneyWriter } from "~/platform/server/settings";
import { written } from "~/platform/words";
import { lockPayer } from "./account";
import { alertAdmins, mailPayer, recordOrder } from "./books";
import { currencyCode } from "./currency";
import { readBalance } from "./ledger/balances";
import { accountOfOrder } from "./ledger/money-moves";
import { lockIntent, takeEarlyReports } from "./refund-sync";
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
  isTest: boolean;
  /** Where the payer has yet to confirm two small deposits to their bank account. */
  verifyAt?: string | undefined;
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
    isTest: session.livemode === false,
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
  const verifyAt = intent.next_action?.verify_with_microdeposits?.hosted_verification_url;
  return {
    stripeId,
    paymentId: metadata?.paymentId,
    state: verifyAt ? "processing" : (INTENT_STATES[status] ?? "open"),
    verifyAt,
    isTest: intent.livemode === false,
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
    await lockIntent(scope, report.reference);
    // Anybody can type any address beside a fee, so that names no record.
    const candidate = link ? await lockPayer(scope, link) : undefined;
    const payment = onlyRow(await db.select().from(cardPayments).where(own).for("no key update"));
    const asAsked = report.amountCents === payment.amountCents && report.currency === (await currencyCode(scope));
    const state = report.state === "paid" && !asAsked ? "review" : report.state;
    if (PROGRESS.indexOf(state) <= PROGRESS.indexOf(payment.state)) return;
    await db.update(cardPayments).set({ state, stripeId: report.stripeId }).where(own);
    const payer = link ?? { candidateId: null, email: payment.email };
    if (state === "review") {
      const currency = report.currency?.toUpperCase() ?? "";
      const got = `${asTyped(report.amountCents ?? 0, currency)} ${currency}`;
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
    const { verifyAt: url } = report;
    if (state === "processing" && url) {
      return mailPayer(scope, { ...payer, language: payment.language }, () => ({
        subject: t`Please confirm your bank account`,
        blocks: [
          t`In one or two business days, Stripe sends a small deposit to your account. Enter its details within ten days to finish your payment.`,
          { label: t`Confirm my account`, url },
        ],
      }));
    }
    if (state !== "paid") return;
    const twice =
      link && !link.forPlan && (await db.$count(orders, and(eq(orders.linkId, link.id), isNull(orders.voidedAt)))) > 0;
    const { name, phone, amountCents, description } = payment;
    const order = await recordOrder(scope, candidate, {
      ...{ name, phone, amountCents, description, candidateId: payer.candidateId, email: payer.email },
      ...{
        paymentReference: report.reference,
        method: "card",
        cardPaymentId: payment.id,
        language: payment.language,
        isTest: report.isTest,
      },
      ...(link && {
        terms: link.forPlan ? undefined : link,
        linkId: link.id,
        programmeId: link.programmeId,
        cohortId: link.cohortId,
      }),
    });
    await takeEarlyReports(scope, order);
    const account = await accountOfOrder(scope, order);
    const overpaid = account && (await readBalance(scope, account)).openCents < 0;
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
