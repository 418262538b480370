import { parse, serialize } from "hono/utils/cookie";
import { DAY_MS } from "~/platform/time";
import { isHttps } from "./config";
import type { RequestScope } from "./context";
import { hashToken, randomToken } from "./tokens";

const COOKIE = "foothold.browser";

type Exchange = Pick<RequestScope, "services" | "requestHeaders" | "responseHeaders">;

function readToken({ requestHeaders }: Exchange): string | undefined {
  return parse(requestHeaders.get("cookie") ?? "", COOKIE)[COOKIE] || undefined;
}

/** Lets a visitor with no account own what they started. Returns the hash to compare with, if they have the cookie. */
export function knownBrowser(exchange: Exchange): string | undefined {
  const token = readToken(exchange);
  return token && hashToken(token);
}

/** Sets or renews the cookie, and returns the hash to store. */
export function rememberBrowser(exchange: Exchange): string {
  const token = readToken(exchange) ?? randomToken();
  const secure = isHttps(exchange.services.config);
  exchange.responseHeaders.append(
    "set-cookie",
    serialize(COOKIE, token, { httpOnly: true, sameSite: "Lax", path: "/", secure, maxAge: (30 * DAY_MS) / 1000 }),
  );
  return hashToken(token);
}
