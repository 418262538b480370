import { and, eq, inArray, isNotNull, lt } from "drizzle-orm";
import { DAY_MS } from "~/platform/durations";
import type { Scope } from "~/platform/server/context";
import { propertyOf } from "~/platform/server/health-check";
import { enqueue, enqueueEach, type Job } from "~/platform/server/jobs/job";
import { alertAdmins } from "./books";
import { readDisputesJob, readRefundsJob } from "./refund-sync";
import { PAYMENT_CHECK } from "./revoking";
import { type CardPayment, intentReport, sessionReport, settle } from "./settlement";
import { stripeClient } from "./stripe";
import { cardPayments, earlyReports, purchaseLinks } from "./tables";

export const UNSETTLED: CardPayment["state"][] = ["open", "processing"];

/** Stripe gives a bank account this long to be verified. */
const VERIFYING_MS = 10 * DAY_MS;

/** After the keys have changed, Stripe no longer knows a payment that was begun with the old ones. It must not block its link. */
export async function unlessForgotten<Found>(
  scope: Scope,
  { id, state, stripeId }: CardPayment,
  asking: Promise<Found>,
): Promise<Found | undefined> {
  try {
    return await asking;
  } catch (error) {
    if (propertyOf(error, "statusCode") !== 404) throw error;
    const { rowCount } = await scope.db
      .update(cardPayments)
      .set({ state: "failed" })
      .where(and(eq(cardPayments.id, id), inArray(cardPayments.state, UNSETTLED)));
    if (rowCount && state === "processing")
      await alertAdmins(scope, { candidateId: null, email: null }, () => ({
        subject: "A payment can no longer be followed",
        blocks: [
          `${stripeId} was being confirmed when Stripe's keys changed. Look it up in the earlier account, and record it by hand if it arrived.`,
        ],
      }));
    return undefined;
  }
}

/** Asks Stripe how a payment stands, as a webhook would have said. It also closes one that should no longer be paid. */
export const checkPaymentJob: Job = {
  ...PAYMENT_CHECK,
  async run(scope, id) {
    const [row] = await scope.db
      .select({ payment: cardPayments, revokedAt: purchaseLinks.revokedAt })
      .from(cardPayments)
      .leftJoin(purchaseLinks, eq(purchaseLinks.id, cardPayments.linkId))
      .where(and(eq(cardPayments.id, id), inArray(cardPayments.state, UNSETTLED)));
    if (!row?.payment.stripeId || !scope.services.config.stripe) return;
    const { stripeId, linkId, createdAt } = row.payment;
    const { checkout, paymentIntents } = await stripeClient(scope);
    if (linkId) {
      const session = await unlessForgotten(
        scope,
        row.payment,
        checkout.sessions.retrieve(stripeId, { expand: ["payment_intent"] }),
      );
      if (!session) return;
      const unwanted = session.status === "open" && (row.revokedAt || row.payment.stale);
      return settle(scope, sessionReport(unwanted ? await checkout.sessions.expire(stripeId) : session));
    }
    const intent = await unlessForgotten(scope, row.payment, paymentIntents.retrieve(stripeId));
    if (!intent) return;
    const report = intentReport(intent);
    const abandoned =
      report.state === "open" &&
      +scope.now - +createdAt > (intent.status === "requires_action" ? VERIFYING_MS : DAY_MS);
    return settle(scope, abandoned ? intentReport(await paymentIntents.cancel(stripeId)) : report);
  },
};

/** Catches up on whatever webhooks never came. */
export async function reconcilePayments(scope: Scope): Promise<void> {
  if (!scope.services.config.stripe) return;
  const waiting = await scope.db
    .select({ id: cardPayments.id })
    .from(cardPayments)
    .where(and(inArray(cardPayments.state, UNSETTLED), isNotNull(cardPayments.stripeId)));
  await enqueueEach(
    scope,
    checkPaymentJob,
    waiting.map(({ id }) => id),
  );
  await enqueue(scope, readRefundsJob, "");
  await enqueue(scope, readDisputesJob, "");
  await scope.db.delete(earlyReports).where(lt(earlyReports.createdAt, new Date(+scope.now - 30 * DAY_MS)));
}
