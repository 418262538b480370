import { lookup } from "node:dns";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { MEGABYTE } from "~/platform/limits";
import type { CalendarConfig } from "~/platform/server/config";
import { mayConnect, mayReceivePassword } from "./addresses";
import { CalendarError } from "./remote";

const MAX_BYTES = 10 * MEGABYTE;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 307, 308];
const WITHOUT_BODY = [204, 205, 304];

/** The socket connects to the very addresses that were checked, so a name cannot change its answer in between. */
function checkedLookup(url: URL, privateHosts: string[]): LookupFunction {
  return (hostname, options, done) =>
    lookup(hostname, { ...options, all: true }, (error, found) => {
      const [first] = found ?? [];
      if (error || !first) return done(error ?? new CalendarError("unreachable"), []);
      if (!found.every(({ address }) => mayConnect(url, address, privateHosts))) {
        return done(new CalendarError("private"), []);
      }
      return options.all ? done(null, found) : done(null, first.address, first.family);
    });
}

async function toResponse(message: IncomingMessage): Promise<Response> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of message) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new CalendarError("oversized");
    chunks.push(chunk);
  }
  const status = message.statusCode ?? 502;
  const headers = Object.entries(message.headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new Response(WITHOUT_BODY.includes(status) ? null : Buffer.concat(chunks), { status, headers });
}

/** @english */
function send(url: URL, init: RequestInit, privateHosts: string[], signal: AbortSignal): Promise<IncomingMessage> {
  // Node looks nothing up for a host that is an address already.
  const literal = url.hostname.replace(/^\[|\]$/g, "");
  if (isIP(literal) && !mayConnect(url, literal, privateHosts)) throw new CalendarError("private");
  const options = {
    method: init.method ?? "GET",
    headers: { ...Object.fromEntries(new Headers(init.headers)), "user-agent": "Foothold" },
    lookup: checkedLookup(url, privateHosts),
    agent: false,
    signal,
  };
  return new Promise((resolve, reject) => {
    (url.protocol === "https:" ? httpsRequest : httpRequest)(url, options, resolve)
      .on("error", reject)
      .end(init.body ?? undefined);
  });
}

/** A fetch for an address that a user typed. Each request and each redirect is checked, and bounded in time and size. */
export function guardedFetch(
  typedUrl: string,
  { privateHosts, timeoutMs }: Omit<CalendarConfig, "nylas">,
): typeof fetch {
  async function follow(start: URL, init: RequestInit): Promise<Response> {
    const signal = AbortSignal.timeout(timeoutMs);
    let url = start;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (!mayReceivePassword(new URL(typedUrl), url)) throw new CalendarError("elsewhere");
      const response = await toResponse(await send(url, init, privateHosts, signal));
      const location = response.headers.get("location");
      if (!location || !REDIRECTS.includes(response.status) || init.redirect === "manual") return response;
      url = new URL(location, url);
    }
    throw new CalendarError("unreadable");
  }
  return (input, init = {}) =>
    follow(new URL(String(input)), init).catch((error) => {
      throw error instanceof CalendarError ? error : new CalendarError("unreachable");
    });
}
