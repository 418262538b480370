import type Stripe from "stripe";
import { DONE, done } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import type { RequestScope, Scope } from "~/platform/server/context";
import { refusal } from "~/platform/server/errors";
import { enqueue } from "~/platform/server/jobs/job";
import { procedure } from "~/platform/server/procedure";
import { readRefundsJob, settleDispute, settleRefund } from "./refund-sync";
import { intentReport, sessionReport, settle } from "./settlement";
import { idOf, stripeClient } from "./stripe";

const tooLarge = (): Error => refusal(413, "PAYLOAD_TOO_LARGE", "The request is too large. The limit is 1 MB.");

/** The signature covers the bytes as they were sent. */
async function signedEvent(scope: RequestScope): Promise<Stripe.Event> {
  if (Number(scope.requestHeaders.get("content-length")) > LIMITS.jsonBytes) throw tooLarge();
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of scope.unreadBody ?? []) {
    size += part.length;
    if (size > LIMITS.jsonBytes) throw tooLarge();
    parts.push(part);
  }
  try {
    const secret = scope.services.config.stripe?.webhookSecret ?? "";
    return (await stripeClient(scope)).webhooks.constructEvent(
      Buffer.concat(parts),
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
    case "payment_intent.canceled":
      return settle(scope, intentReport(event.data.object));
    case "refund.created":
    case "refund.updated":
    case "refund.failed":
      return settleRefund(scope, event.data.object);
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
