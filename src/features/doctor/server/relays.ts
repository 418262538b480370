import { turnCredentials, twilioServers } from "~/features/room/server/ice";
import {
  broken,
  CALL_TIMEOUT_MS,
  type Check,
  codeOf,
  off,
  propertyOf,
  type Verdict,
  warning,
  working,
} from "~/platform/server/health-check";
import { OPEN_TO_ALL, probeRelay } from "./stun";

async function faultOf(url: string, secret: string, now: Date): Promise<Verdict | undefined> {
  const login = turnCredentials(secret, "doctor", Math.floor(+now / 1000) + 600);
  const secretRemedy =
    "Give coturn use-auth-secret and a static-auth-secret equal to TURN_SECRET, and check both clocks.";
  try {
    const refusal = await probeRelay(url, login, CALL_TIMEOUT_MS);
    if (refusal === undefined) return undefined;
    if (refusal === OPEN_TO_ALL) return warning(`${url} relays for anybody, without credentials.`, secretRemedy);
    if (refusal === 401) return broken(`${url} refused the credentials.`, secretRemedy);
    return broken(
      `${url} refused with error ${refusal}.`,
      "Check the relay's quotas and port range, and read its log.",
    );
  } catch (error) {
    const code = codeOf(error);
    return broken(`${url} does not answer${/^Abort/i.test(code) ? "" : ` (${code})`}.`, turnCheck.remedy);
  }
}

export const turnCheck: Check = {
  name: "turn",
  title: "TURN relay",
  remedy: "Check TURN_URLS, that the relay is running, and that the firewall opens its port for UDP and TCP.",
  async run({ config: { relay }, now }) {
    const { turn, twilio } = relay;
    if (!turn) {
      const detail = twilio ? "Calls use Twilio's relay." : "Calls connect only where browsers can reach each other.";
      return off(detail, "Set TURN_URLS and TURN_SECRET to use your own coturn.");
    }
    const faults = await Promise.all(turn.urls.map((url) => faultOf(url, turn.secret, now)));
    const fault = faults.find((found) => found?.status === "broken") ?? faults.find(Boolean);
    if (fault) return fault;
    return turn.urls.every((url) => url.startsWith("stun:"))
      ? warning("TURN_URLS lists only STUN servers, which relay nothing.", "Add a turn: address.")
      : working(`${turn.urls.join(", ")} granted a relayed address. Its media ports were not tried.`);
  },
};

export const twilioCheck: Check = {
  name: "twilio",
  title: "Twilio",
  remedy: "Check that this server can reach Twilio, and that the account is active.",
  async run({ config: { relay } }) {
    if (!relay.twilio) {
      return off("Calls do not use Twilio's relay.", "Set TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN to rent one.");
    }
    try {
      const servers = await twilioServers(relay.twilio);
      return servers.length > 0
        ? working("Twilio issued relay credentials.")
        : broken("Twilio named no relay.", twilioCheck.remedy);
    } catch (error) {
      if (![401, 403, 404].includes(Number(propertyOf(error, "status")))) throw error;
      return broken(
        "Twilio refused the credentials.",
        "Copy TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN from its console.",
      );
    }
  },
};
