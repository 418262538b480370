import type { MiddlewareHandler, Next } from "hono";
import { bodyLimit } from "hono/body-limit";
import { NONCE, secureHeaders } from "hono/secure-headers";
import { MINUTE_MS } from "~/platform/durations";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import { msg, t } from "~/platform/macros";
import type { Problem } from "~/platform/problem";
import { type Config, isHttps } from "~/platform/server/config";
import type { Services } from "~/platform/server/context";
import { readSettings } from "~/platform/server/settings";
import type { Words } from "~/platform/words";
import { say } from "~/platform/words";
import { replyEarly } from "./early-reply";
import type { HttpContext, HttpEnvironment } from "./environment";
import { refuse } from "./plain-refusal";
import { isStreamedUpload } from "./streamed-upload";

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];

export function ownOrigins({ publicUrl }: Config): string[] {
  const { hostname } = new URL(publicUrl);
  if (!LOOPBACK_NAMES.includes(hostname)) return [publicUrl];
  return LOOPBACK_NAMES.map((name) => publicUrl.replace(hostname, name));
}

/** Browsers name the origin of every write, so one without an origin comes from a script and may pass. */
export function refuseForeignWrites(config: Config): MiddlewareHandler {
  const own = ownOrigins(config);
  return async (c, next) => {
    const origin = c.req.header("origin");
    const site = c.req.header("sec-fetch-site");
    const foreign = origin === undefined ? site === "cross-site" || site === "same-site" : !own.includes(origin);
    if (!foreign || c.req.method === "GET" || c.req.method === "HEAD") return next();
    const message = t`This request came from another site. Open ${config.publicUrl} (PUBLIC_URL) and try there.`;
    return refuse(c, 403, { code: "FOREIGN_ORIGIN", message });
  };
}

type OtherHosts = Record<"code" | "frames" | "api" | "forms" | "images", string[]>;

const NO_HOSTS: OtherHosts = { code: [], frames: [], api: [], forms: [], images: [] };

function headersAllowing(config: Config, hosts: OtherHosts, framers: string[] = []): MiddlewareHandler {
  return secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: ["'self'"],
      scriptSrc: ["'self'", NONCE, ...hosts.code],
      frameSrc: ["'self'", ...hosts.code, ...hosts.frames],
      connectSrc: ["'self'", ...hosts.api],
      // Components set styles inline.
      styleSrc: ["'self'", "'unsafe-inline'"],
      imgSrc: ["'self'", "data:", "blob:", ...hosts.images],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'", ...hosts.forms],
      frameAncestors: framers.length > 0 ? framers : ["'none'"],
    },
    // Keeps links' tokens from other sites. With no-referrer, our own forms would send "Origin: null".
    referrerPolicy: "same-origin",
    strictTransportSecurity: isHttps(config) && "max-age=31536000",
    xFrameOptions: framers.length === 0 && "DENY",
    permissionsPolicy: { geolocation: [], camera: ["self"], microphone: ["self"] },
  });
}

/** Stripe's wallet, which the card form offers. */
const LINK = ["https://link.com", "https://*.link.com"];

/** Stripe's hosts are allowed on the two pages that take a payment, and nowhere else. */
function ownPageHeaders(config: Config): MiddlewareHandler {
  // Without scripts, a form is what sends staff on to their provider.
  const usual = headersAllowing(config, {
    ...NO_HOSTS,
    forms: config.oidc ? [new URL(config.oidc.issuer).origin] : [],
  });
  if (!config.stripe) return usual;
  const { apiUrl } = config.stripe;
  const instead = apiUrl && new URL(apiUrl).origin;
  const checkout = headersAllowing(config, { ...NO_HOSTS, forms: [instead ?? "https://checkout.stripe.com"] });
  const cardForm = headersAllowing(config, {
    ...NO_HOSTS,
    code: ["https://js.stripe.com", "https://*.js.stripe.com"],
    frames: ["https://hooks.stripe.com", ...LINK],
    images: ["https://*.stripe.com", ...LINK],
    api: [instead ?? "https://api.stripe.com", ...LINK],
  });
  return (c, next) =>
    (/^\/payment\/?$/i.test(c.get("pagePath"))
      ? cardForm
      : /^\/purchase\//i.test(c.get("pagePath"))
        ? checkout
        : usual)(c, next);
}

/** Only a preview may stand in a frame of ours, and only an application in one of the sites that the school has listed. */
export function securityHeaders({ config, db }: Services): MiddlewareHandler {
  const [unframed, preview] = [ownPageHeaders(config), headersAllowing(config, NO_HOSTS, ["'self'"])];
  return async (c, next) => {
    if (!/^\/embed\//i.test(c.get("pagePath")))
      return (/^\/preview\//i.test(c.get("pagePath")) ? preview : unframed)(c, next);
    return headersAllowing(config, NO_HOSTS, (await readSettings(db)).embedOrigins)(c, next);
  };
}

function sizeLimit(maxSize: number, words: Words): MiddlewareHandler {
  const problem = (): Problem => ({ code: "PAYLOAD_TOO_LARGE", message: say(words) });
  const limit = bodyLimit({
    maxSize,
    onError: async (c) => replyEarly(c.env.incoming, await refuse(c, 413, problem())),
  });
  // Node reads no more than a stated length. Asking `limit` would make a web stream of every body, which is slow.
  return (c, next) =>
    !c.req.header("transfer-encoding") && Number(c.req.header("content-length") ?? 0) <= maxSize
      ? next()
      : limit(c, next);
}

async function passStreamed(c: HttpContext, next: Next): Promise<void> {
  await next();
  if (!c.env.incoming.complete) c.res = await replyEarly(c.env.incoming, c.res);
}

/** The server itself waits as long as a video may take. Other requests get Node's usual time to arrive. */
const BODY_WAIT_MS = 5 * MINUTE_MS;

export function limitBodies(): MiddlewareHandler<HttpEnvironment> {
  const { documentBytes, photoBytes, sheetBytes, jsonBytes } = LIMITS;
  const plain = sizeLimit(jsonBytes, msg`The request is too large. The limit is ${jsonBytes / MEGABYTE} MB.`);
  const uploads = sizeLimit(
    documentBytes + photoBytes + jsonBytes,
    msg`The upload is too large. The limit is ${documentBytes / MEGABYTE} MB for a document, ${photoBytes / MEGABYTE} MB for a photo and ${sheetBytes / MEGABYTE} MB for a spreadsheet.`,
  );
  return (c, next) => {
    if (isStreamedUpload(c)) return passStreamed(c, next);
    const { incoming } = c.env;
    const deadline = setTimeout(() => incoming.complete || incoming.destroy(), BODY_WAIT_MS);
    const limit = c.req.header("content-type")?.startsWith("multipart/form-data") ? uploads : plain;
    return limit(c, next).finally(() => clearTimeout(deadline));
  };
}
