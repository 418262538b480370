import * as z from "zod";
import { isLoopback } from "./loopback";
import { OperatorError } from "./operator-error";
import { requireTogether } from "./paired-settings";

const ISSUER_RULE = "must be the provider's https address, such as https://accounts.google.com";

export const oidcEnvironment = z.object({
  OIDC_ISSUER: z.url({ protocol: /^https?$/, error: ISSUER_RULE }).optional(),
  OIDC_CLIENT_ID: z.string().regex(/^\S+$/, "must be a client ID, with no spaces").optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_DOMAIN: z.hostname("must be a domain, such as school.example").toLowerCase().optional(),
  OIDC_NAME: z.string().max(40, "must be at most 40 characters long").optional(),
});

export interface OidcConfig {
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** What the button calls it. */
  name: string;
  /** Google Workspace's domain. */
  domain: string | undefined;
  /** Microsoft Entra's directory. */
  tenant: string | undefined;
}

export function oidcOf(settings: z.output<typeof oidcEnvironment>): OidcConfig | undefined {
  requireTogether(settings, "OIDC_ISSUER", "OIDC_CLIENT_ID");
  requireTogether(settings, "OIDC_ISSUER", "OIDC_CLIENT_SECRET");
  const {
    OIDC_ISSUER: issuer,
    OIDC_CLIENT_ID: clientId,
    OIDC_CLIENT_SECRET: clientSecret,
    OIDC_DOMAIN: domain,
  } = settings;
  if (!issuer || !clientId || !clientSecret) return undefined;
  const { protocol, hostname, pathname } = new URL(issuer);
  if (protocol === "http:" && !isLoopback(hostname)) throw new OperatorError(`OIDC_ISSUER ${ISSUER_RULE}.`);
  const [isGoogle, isEntra] = [hostname === "accounts.google.com", hostname === "login.microsoftonline.com"];
  if (isGoogle && !domain) throw new OperatorError("With Google, OIDC_DOMAIN must be set to your Workspace's domain.");
  if (isEntra && domain)
    throw new OperatorError("OIDC_DOMAIN is for Google. With Entra, the tenant in OIDC_ISSUER does its work.");
  const tenant = isEntra ? /^\/([\da-f-]{36})\/v2\.0$/.exec(pathname)?.[1] : undefined;
  if (isEntra && !tenant)
    throw new OperatorError("OIDC_ISSUER must name your own tenant: https://login.microsoftonline.com/TENANT-ID/v2.0.");
  const name = settings.OIDC_NAME ?? (isGoogle ? "Google" : isEntra ? "Microsoft" : "your work account");
  return { issuer, clientId, clientSecret, name, domain, tenant };
}
