import * as z from "zod";
import { OperatorError } from "./operator-error";

export const stripeEnvironment = z.object({
  STRIPE_SECRET_KEY: z
    .string()
    .regex(/^[sr]k_\S+$/, "must be a secret key, which starts with sk_ or rk_")
    .optional(),
  STRIPE_PUBLISHABLE_KEY: z
    .string()
    .regex(/^pk_\S+$/, "must be a publishable key, which starts with pk_")
    .optional(),
  STRIPE_WEBHOOK_SECRET: z
    .string()
    .regex(/^whsec_\S+$/, "must be a signing secret, which starts with whsec_")
    .optional(),
  STRIPE_API_URL: z.url({ protocol: /^https?$/, error: "must be an http or https address" }).optional(),
});

export interface StripeConfig {
  secretKey: string;
  webhookSecret: string;
  /** Only the card form on our own page needs it. */
  publishableKey: string | undefined;
  apiUrl: string | undefined;
}

export function stripeOf(settings: z.output<typeof stripeEnvironment>): StripeConfig | undefined {
  const {
    STRIPE_SECRET_KEY: secretKey,
    STRIPE_WEBHOOK_SECRET: webhookSecret,
    STRIPE_PUBLISHABLE_KEY: publishableKey,
  } = settings;
  if (!secretKey && !webhookSecret && !publishableKey) return undefined;
  if (!secretKey || !webhookSecret)
    throw new OperatorError("STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET must both be set to take payments.");
  return { secretKey, webhookSecret, publishableKey, apiUrl: settings.STRIPE_API_URL };
}
