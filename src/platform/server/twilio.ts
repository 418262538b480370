import type { Twilio } from "twilio";
import type { RelayConfig } from "./relay-config";

export async function twilioClient(
  { accountSid, authToken, apiUrl }: NonNullable<RelayConfig["twilio"]>,
  timeout: number,
): Promise<Twilio> {
  const { default: twilio } = await import("twilio");
  const client = twilio(accountSid, authToken, { timeout });
  if (apiUrl) client.api.baseUrl = apiUrl;
  return client;
}
