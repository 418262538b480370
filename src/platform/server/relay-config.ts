import * as z from "zod";
import { OperatorError } from "./operator-error";
import { requireTogether } from "./paired-settings";

export const relayEnvironment = z.object({
  TURN_URLS: z
    .string()
    .transform((list) => list.split(",").map((url) => url.trim()))
    .refine(
      (urls) => urls.every((url) => /^(stun:[\w.:[\]-]+|turns?:[\w.:[\]-]+(\?transport=(udp|tcp))?)$/.test(url)),
      "must list addresses such as turn:turn.example.com:3478?transport=udp, with commas between them",
    )
    .optional(),
  TURN_SECRET: z.string().optional(),
  TURN_ONLY: z.enum(["true", "false"], "must be true or false").default("false"),
  TWILIO_ACCOUNT_SID: z
    .string()
    .regex(/^AC\w+$/, "must be an account SID, which starts with AC")
    .optional(),
  TWILIO_AUTH_TOKEN: z.string().optional(),
  TWILIO_FROM: z
    .string()
    .regex(
      /^(\+\d{7,15}|MG\w+)$/,
      "must be a number such as +12025550143, or a messaging service's SID, which starts with MG",
    )
    .optional(),
  TWILIO_API_URL: z.url({ protocol: /^https?$/, error: "must be an http or https address" }).optional(),
});

/** What carries a call when two browsers cannot reach each other. */
export interface RelayConfig {
  turn: { urls: string[]; secret: string } | undefined;
  twilio: { accountSid: string; authToken: string; apiUrl: string | undefined } | undefined;
  /** Every call goes through it. */
  only: boolean;
}

export function relayOf(settings: z.output<typeof relayEnvironment>): RelayConfig {
  requireTogether(settings, "TURN_URLS", "TURN_SECRET");
  requireTogether(settings, "TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN");
  const {
    TURN_URLS: urls,
    TURN_SECRET: secret,
    TWILIO_ACCOUNT_SID: accountSid,
    TWILIO_AUTH_TOKEN: authToken,
  } = settings;
  const only = settings.TURN_ONLY === "true";
  if (only && !urls && !accountSid) throw new OperatorError("TURN_ONLY needs TURN_URLS or TWILIO_ACCOUNT_SID.");
  if (settings.TWILIO_FROM && !accountSid) throw new OperatorError("TWILIO_FROM needs TWILIO_ACCOUNT_SID.");
  return {
    turn: urls && secret ? { urls, secret } : undefined,
    twilio: accountSid && authToken ? { accountSid, authToken, apiUrl: settings.TWILIO_API_URL } : undefined,
    only,
  };
}
