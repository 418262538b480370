import { loadActor } from "~/features/accounts/server/actor";
import { loadKeyActor, presentedKey } from "~/features/accounts/server/key-actor";
import { type RequestScope, type Services, scopeOf } from "~/platform/server/context";
import { remembering } from "~/platform/server/database/read-once";
import type { HttpContext } from "./environment";

/** Each trusted proxy appends the address that it saw. Anything further left is the client's own claim. */
function clientAddress(c: HttpContext, trustedProxies: number): string {
  const forwarded = trustedProxies > 0 ? c.req.header("x-forwarded-for")?.split(",").at(-trustedProxies) : undefined;
  return forwarded?.trim() || (c.env.incoming.socket.remoteAddress ?? "");
}

/** Runs `respond` as the request's actor, and adds the cookies that procedures set along the way. */
export async function withRequestScope(
  c: HttpContext,
  services: Services,
  respond: (scope: RequestScope) => Promise<Response>,
): Promise<Response> {
  const scope = { ...scopeOf(services), ...(c.req.method === "GET" && { db: remembering(services.db) }) };
  const responseHeaders = new Headers();
  const key = c.req.path.startsWith("/api/") && presentedKey(c.req.header("authorization"));
  const response = await respond({
    ...scope,
    ...(await (key ? loadKeyActor(scope, key) : loadActor(scope, c.req.header("cookie") ?? ""))),
    clientAddress: clientAddress(c, services.config.trustedProxies),
    requestHeaders: c.req.raw.headers,
    responseHeaders,
  });
  for (const [name, value] of responseHeaders) response.headers.append(name, value);
  if (!response.headers.has("cache-control")) response.headers.set("cache-control", "private, no-store");
  return response;
}
