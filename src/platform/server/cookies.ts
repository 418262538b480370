import { parse, serialize } from "hono/utils/cookie";
import { isHttps } from "./config";
import type { RequestScope } from "./context";

export type Exchange = Pick<RequestScope, "services" | "requestHeaders" | "responseHeaders">;

export function readCookie({ requestHeaders }: Exchange, name: string): string | undefined {
  return parse(requestHeaders.get("cookie") ?? "", name)[name] || undefined;
}

/** Without `lastsMs` it goes when the browser closes. */
export function setCookie(
  { services, responseHeaders }: Exchange,
  name: string,
  value: string,
  lastsMs?: number,
): void {
  const lifetime = lastsMs !== undefined && { maxAge: lastsMs / 1000 };
  responseHeaders.append(
    "set-cookie",
    serialize(name, value, {
      path: "/",
      httpOnly: true,
      sameSite: "Lax",
      secure: isHttps(services.config),
      ...lifetime,
    }),
  );
}
