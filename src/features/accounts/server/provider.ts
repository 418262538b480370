// The talk with the school's OpenID Connect provider.

import * as oidc from "openid-client";
import { PROVIDER_RETURN } from "~/features/accounts/paths";
import { msg, t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { notFound, refusal } from "~/platform/server/errors";
import type { Check } from "~/platform/server/health-check";
import { CALL_TIMEOUT_MS, off, working } from "~/platform/server/health-check";
import type { OidcConfig } from "~/platform/server/oidc-config";
import type { Words } from "~/platform/words";

/** What the browser carries to the provider and back, so that no other browser can finish its sign-in. */
export type Checks = Record<"pkceCodeVerifier" | "expectedState" | "expectedNonce", string>;

/** Each sign-in asks afresh, so that new keys and addresses count at once. */
function discover({ issuer, clientId, clientSecret }: OidcConfig): Promise<oidc.Configuration> {
  const execute = [
    oidc.enableNonRepudiationChecks,
    ...(issuer.startsWith("http:") ? [oidc.allowInsecureRequests] : []),
  ];
  return oidc.discovery(new URL(issuer), clientId, clientSecret, undefined, {
    execute,
    timeout: CALL_TIMEOUT_MS / 1000,
  });
}

function providerOf({ services }: Scope): OidcConfig {
  if (!services.config.oidc) throw notFound(t`This school signs in with passwords only.`);
  return services.config.oidc;
}

function failed({ services }: Scope, message: Words): (error: unknown) => never {
  return (error) => {
    // Only its codes: the rest may hold tokens and claims.
    services.log.warn({ code: Object(error).code, error: Object(error).error }, "provider refused a sign-in");
    throw refusal(409, "PROVIDER_FAILED", message);
  };
}

const UNREACHABLE = msg`The school's sign-in service does not answer. Please try again later, or use a password.`;

const returnUrl = ({ services }: Scope): string => services.config.publicUrl + PROVIDER_RETURN;

export async function authorizationUrl(scope: Scope): Promise<{ url: string; checks: Checks }> {
  const provider = providerOf(scope);
  const client = await discover(provider).catch(failed(scope, UNREACHABLE));
  const checks = {
    pkceCodeVerifier: oidc.randomPKCECodeVerifier(),
    expectedState: oidc.randomState(),
    expectedNonce: oidc.randomNonce(),
  };
  const url = oidc.buildAuthorizationUrl(client, {
    redirect_uri: returnUrl(scope),
    // Google says whose domain it is only with email, and Entra gives its object id only with profile.
    scope: `openid${provider.domain ? " email" : ""}${provider.tenant ? " profile" : ""}`,
    state: checks.expectedState,
    nonce: checks.expectedNonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
    code_challenge_method: "S256",
    ...(provider.domain && { hd: provider.domain }),
  });
  return { url: url.href, checks };
}

/** Never their address, which some providers let anybody claim. Undefined for somebody outside the school's domain or tenant. */
export function identityOf(
  { domain, tenant }: Pick<OidcConfig, "domain" | "tenant">,
  claims: Record<string, unknown>,
): string | undefined {
  if (domain && (claims.hd !== domain || claims.email_verified !== true)) return undefined;
  if (!tenant) return `${claims.iss} ${claims.sub}`;
  return claims.tid === tenant && typeof claims.oid === "string" ? `${tenant} ${claims.oid}` : undefined;
}

/** Who came back with this query, once the token's signature, issuer, audience, expiry and nonce are checked. */
export async function returnedIdentity(scope: Scope, query: string, checks: Checks): Promise<string> {
  const provider = providerOf(scope);
  const client = await discover(provider).catch(failed(scope, UNREACHABLE));
  const tokens = await oidc
    .authorizationCodeGrant(client, new URL(`${returnUrl(scope)}?${query}`), checks)
    .catch(
      failed(
        scope,
        t`The sign-in was canceled or refused. Please try again, from your invitation's link if you came by one.`,
      ),
    );
  const identity = identityOf(provider, { ...tokens.claims() });
  if (!identity)
    throw refusal(403, "FOREIGN_ACCOUNT", t`This is not one of the school's work accounts. Please choose your own.`);
  return identity;
}

export const providerCheck: Check = {
  name: "sign-in",
  title: "Staff sign-in",
  remedy: "Check OIDC_ISSUER, and that this server can reach it.",
  async run({ config }) {
    if (!config.oidc)
      return off("Staff sign in with passwords.", "Set OIDC_ISSUER to use your Google, Microsoft or other accounts.");
    await discover(config.oidc);
    return working(`${config.oidc.issuer} answers. It must allow a return to ${config.publicUrl}${PROVIDER_RETURN}.`);
  },
};
