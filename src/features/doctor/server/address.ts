import { isHttps } from "~/platform/server/config";
import {
  broken,
  CALL_TIMEOUT_MS,
  type Check,
  type CheckScope,
  codeOf,
  off,
  type Verdict,
  warning,
  working,
} from "~/platform/server/health-check";
import { isLoopback } from "~/platform/server/loopback";

function judgeProxies({ config, requestHeaders }: CheckScope): Verdict | undefined {
  const { trustedProxies } = config;
  const forwarded = requestHeaders?.get("x-forwarded-for")?.split(",").length ?? 0;
  // Foothold speaks no TLS itself, so an https address means a proxy.
  if (trustedProxies === 0 && (isHttps(config) || forwarded > 0)) {
    return broken(
      "A proxy is in front but is not trusted, so all visitors share one rate limit.",
      "Set TRUST_PROXY to true, or to the number of proxies.",
    );
  }
  if (requestHeaders && forwarded < trustedProxies) {
    return broken(
      `TRUST_PROXY counts ${trustedProxies}, but this request passed through ${forwarded}. Visitors could make up their address.`,
      "Correct TRUST_PROXY, and have each proxy append to X-Forwarded-For.",
    );
  }
  return undefined;
}

async function failureToReach(publicUrl: string): Promise<string | undefined> {
  try {
    const reply = await fetch(`${publicUrl}/healthz`, {
      redirect: "manual",
      signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
    });
    await reply.body?.cancel();
    return reply.ok ? undefined : `status ${reply.status}`;
  } catch (error) {
    return codeOf(error);
  }
}

export const addressCheck: Check = {
  name: "address",
  title: "Public address",
  remedy: "Check that Foothold is running, and the name's DNS record, the certificate and the proxy.",
  async run(scope) {
    const { publicUrl, trustedProxies } = scope.config;
    const fault = judgeProxies(scope);
    if (fault) return fault;
    if (!isHttps(scope.config)) {
      const remedy = "Put a TLS proxy in front, and set PUBLIC_URL to its https address and TRUST_PROXY to true.";
      if (!isLoopback(new URL(publicUrl).hostname)) {
        return warning(`At ${publicUrl} passwords travel in clear, and browsers allow no camera.`, remedy);
      }
      const local = `The address is ${publicUrl}, so forms and mailed links work on this machine only.`;
      return trustedProxies > 0 || !isLoopback(scope.config.host) ? warning(local, remedy) : off(local, remedy);
    }
    const failure = await failureToReach(publicUrl);
    // Only a warning: some networks keep a server from reaching its own public address.
    if (failure) return warning(`${publicUrl} does not answer from this server (${failure}).`, addressCheck.remedy);
    return working(`${publicUrl} answers, with a valid certificate.`);
  },
};
