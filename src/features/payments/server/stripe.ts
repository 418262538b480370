import type Stripe from "stripe";
import { t } from "~/platform/macros";
import type { Scope, Services } from "~/platform/server/context";
import { refusal } from "~/platform/server/errors";

const TIMEOUT_MS = 15_000;

/** Loaded on first use, since many schools never need it. */
export async function stripeClient({ services }: { services: Pick<Services, "config"> }): Promise<Stripe> {
  const { stripe } = services.config;
  if (!stripe) throw refusal(409, "NOT_SET_UP", t`Card payment is not set up. Please contact the school.`);
  const { default: Client } = await import("stripe");
  const url = stripe.apiUrl && new URL(stripe.apiUrl);
  const protocol = url && url.protocol === "http:" ? "http" : "https";
  const place = url
    ? ({ host: url.hostname, port: url.port || (protocol === "http" ? 80 : 443), protocol } as const)
    : {};
  return new Client(stripe.secretKey, { ...place, timeout: TIMEOUT_MS, telemetry: false });
}

/** For a call that a buyer waits on. */
export function whileWaiting<Result>(scope: Scope, call: Promise<Result>): Promise<Result> {
  return call.catch((error: unknown) => {
    scope.services.log.error({ error }, "Stripe call failed");
    throw refusal(
      424,
      "STRIPE_UNAVAILABLE",
      t`The card service cannot be reached, and this has charged nothing. Please try again in a few minutes.`,
    );
  });
}

export function idOf(object: string | { id: string } | null): string | undefined {
  return typeof object === "string" ? object : object?.id;
}
