import { stripeClient } from "~/features/payments/server/stripe";
import { broken, CALL_TIMEOUT_MS, type Check, off, propertyOf, working } from "~/platform/server/health-check";

export const isLive = (key: string): boolean => key.slice(2).startsWith("_live_");

export const stripeCheck: Check = {
  name: "stripe",
  title: "Stripe",
  remedy: "Check that this server can reach Stripe, and Stripe's status page.",
  async run({ config }) {
    if (!config.stripe) {
      return off("Card payments are off.", "Set STRIPE_SECRET_KEY, STRIPE_PUBLISHABLE_KEY and STRIPE_WEBHOOK_SECRET.");
    }
    const { secretKey, publishableKey = secretKey } = config.stripe;
    if (isLive(secretKey) !== isLive(publishableKey)) {
      return broken(
        "One key is for test mode and the other for live mode.",
        "Take STRIPE_SECRET_KEY and STRIPE_PUBLISHABLE_KEY from the same mode.",
      );
    }
    const stripe = await stripeClient({ services: { config } });
    try {
      await stripe.checkout.sessions.list({ limit: 1 }, { timeout: CALL_TIMEOUT_MS, maxNetworkRetries: 0 });
    } catch (error) {
      const status = propertyOf(error, "statusCode");
      if (status === 401) return broken("Stripe refused the key.", "Copy STRIPE_SECRET_KEY from Stripe's dashboard.");
      if (status !== 403) return broken("Stripe does not answer.", stripeCheck.remedy);
      return broken("The key lacks a permission.", "Let it write Checkout Sessions, PaymentIntents and Refunds.");
    }
    const mode = isLive(secretKey) ? "live key" : "test key, with which no money moves";
    return working(`Stripe accepted the ${mode}. Only a payment tests the webhook secret.`);
  },
};
