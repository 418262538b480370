import { createHmac } from "node:crypto";
import { type IceSettings, iceSettings } from "~/features/room/schemas";
import { byId } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import type { RateLimit } from "~/platform/server/rate-limit";
import type { RelayConfig } from "~/platform/server/relay-config";
import { twilioClient } from "~/platform/server/twilio";
import type { Entrant } from "./access";
import { enterCompanyRoom, ROOM_ROLES } from "./access";

/** Long enough for a call. Browsers ask again before they mend one. */
const LIFE_SECONDS = 3 * 60 * 60;

const TWILIO_TIMEOUT_MS = 5000;

type IceServers = IceSettings["iceServers"];

/** coturn's `use-auth-secret`. */
export function turnCredentials(
  secret: string,
  userId: string,
  expiresAt: number,
): { username: string; credential: string } {
  const username = `${expiresAt}:${userId}`;
  return { username, credential: createHmac("sha1", secret).update(username).digest("base64") };
}

export async function twilioServers(account: NonNullable<RelayConfig["twilio"]>): Promise<IceServers> {
  const client = await twilioClient(account, TWILIO_TIMEOUT_MS);

  const { iceServers } = await client.tokens.create({ ttl: LIFE_SECONDS });
  return iceServers.flatMap(({ urls, username, credential }) => (urls ? [{ urls: [urls], username, credential }] : []));
}

export const ICE_LIMIT: RateLimit = { name: "ice", max: 120, minutes: 60 };

export async function iceSettingsFor({ now, services }: Scope, { personId }: Entrant): Promise<IceSettings> {
  const { turn, twilio, only } = services.config.relay;
  const expiresAt = Math.floor(now.getTime() / 1000) + LIFE_SECONDS;
  const own = turn ? [{ urls: turn.urls, ...turnCredentials(turn.secret, personId, expiresAt) }] : [];
  // Most calls need no relay, so they go ahead without Twilio's.
  const rented = await (twilio && twilioServers(twilio))?.catch((error: unknown) => {
    services.log.warn({ error }, "Twilio gave no relay");
  });
  return { iceServers: [...own, ...(rented ?? [])], iceTransportPolicy: only ? "relay" : "all" };
}

export const getIceSettings = procedure({
  access: ROOM_ROLES,
  route: "POST /interviews/{id}/room/ice",
  summary: "Get short-lived credentials for the relay that carries calls across strict networks",
  limit: ICE_LIMIT,
})
  .input(byId)
  .output(iceSettings)
  .handler(async ({ input, context }) => iceSettingsFor(context, await enterCompanyRoom(context, input.id)));
