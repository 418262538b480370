import { DAY_MS } from "~/platform/durations";
import type { Exchange } from "./cookies";
import { readCookie, setCookie } from "./cookies";
import { hashToken, randomToken } from "./tokens";

const COOKIE = "foothold.browser";

/** Lets a visitor with no account own what they started. Returns the hash to compare with, if they have the cookie. */
export function knownBrowser(exchange: Exchange): string | undefined {
  const token = readCookie(exchange, COOKIE);
  return token && hashToken(token);
}

/** Sets or renews the cookie, and returns the hash to store. */
export function rememberBrowser(exchange: Exchange): string {
  const token = readCookie(exchange, COOKIE) ?? randomToken();
  setCookie(exchange, COOKIE, token, 30 * DAY_MS);
  return hashToken(token);
}
