import type Stripe from "stripe";
import { DONE, done } from "~/platform/fields";
import type { RequestScope, Scope } from "~/platform/server/context";
import { refusal } from "~/platform/server/errors";
import { enqueue } from "~/platform/server/jobs/job";
import { procedure } from "~/platform/server/procedure";
import { readSignedBody } from "~/platform/server/signed-body";
import { readRefundsJob, settleDispute, settleRefund } from "./refund-sync";
import { intentReport, sessionReport, settle } from "./settlement";
import { idOf, stripeClient } from "./stripe";

async function signedEvent(scope: RequestScope): Promise<Stripe.Event> {
  const body = await readSignedBody(scope);
  try {
    const secret = scope.services.config.stripe?.webhookSecret ?? "";
    return (await stripeClient(scope)).webhooks.constructEvent(
      body,
      scope.requestHeaders.get("stripe-signature") ?? "",
      secret,
    );
  } catch {
    throw refusal(400, "BAD_SIGNATURE", "The signature is missing, wrong or too old.");
  }
}

async function handle(scope: Scope, event: Stripe.Event): Promise<void> {
  switch (event.type) {
    case "checkout.session.completed":
    case "checkout.session.async_payment_succeeded":
    case "checkout.session.expired":
      return settle(scope, sessionReport(event.data.object));
    case "checkout.session.async_payment_failed":
      return settle(scope, sessionReport(event.data.object, { failed: true }));
    case "payment_intent.succeeded":
    case "payment_intent.processing":
    case "payment_intent.requires_action":
    case "payment_intent.canceled":
      return settle(scope, intentReport(event.data.object));
    case "refund.created":
    case "refund.updated":
    case "refund.failed":
      return settleRefund(scope, event.data.object);
    case "charge.dispute.created":
    case "charge.dispute.updated":
    case "charge.dispute.funds_withdrawn":
    case "charge.dispute.funds_reinstated":
    case "charge.dispute.closed":
      return settleDispute(scope, event.data.object);
    case "charge.refunded":
      return enqueue(scope, readRefundsJob, idOf(event.data.object.payment_intent) ?? "");
    default:
      return undefined;
  }
}

/** @english */
export const receiveStripeEvent = procedure({
  access: "anyone",
  route: "POST /webhooks/stripe",
  summary: "Take an event that Stripe has signed; repeats and any order are safe",
})
  .output(done)
  .handler(async ({ context }) => {
    await handle(context, await signedEvent(context));
    return DONE;
  });
