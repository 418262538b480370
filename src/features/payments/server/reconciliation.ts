import { and, eq, inArray, isNotNull } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";
import { enqueue, enqueueEach, type Job } from "~/platform/server/jobs/job";
import { DAY_MS } from "~/platform/time";
import { readRefundsJob } from "./refund-sync";
import { type CardPayment, intentReport, sessionReport, settle } from "./settlement";
import { stripeClient } from "./stripe";
import { cardPayments, purchaseLinks } from "./tables";

export const UNSETTLED: CardPayment["state"][] = ["open", "processing"];

/** Asks Stripe how a payment stands, as a webhook would have said. It also closes one that should no longer be paid. */
export const checkPaymentJob: Job = {
  name: "check-payment",
  label: "Asking Stripe about payments",
  slow: true,
  lane: "stripe",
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
      const session = await checkout.sessions.retrieve(stripeId, { expand: ["payment_intent"] });
      const unwanted = session.status === "open" && row.revokedAt;
      return settle(scope, sessionReport(unwanted ? await checkout.sessions.expire(stripeId) : session));
    }
    const report = intentReport(await paymentIntents.retrieve(stripeId));
    const abandoned = report.state === "open" && +scope.now - +createdAt > DAY_MS;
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
}
