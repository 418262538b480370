import { gzipSync } from "node:zlib";
import { parseAccept } from "hono/utils/accept";
import type { HttpContext } from "./environment";

const SMALLEST_WORTH_IT = 1024;

/** Beyond this, compressing at once would hold up other requests, and the middleware's stream does it. */
const LARGEST_AT_ONCE = 128 * 1024;

export function acceptsGzip(c: HttpContext): boolean {
  return parseAccept(c.req.header("accept-encoding") ?? "").some(({ type, q }) => type === "gzip" && q > 0);
}

/** For the usual answer of a few kilobytes, setting up a compression stream costs far more than compressing. */
export function jsonReply(c: HttpContext, status: number, headers: Headers, value: unknown): Response {
  const json = Buffer.from(JSON.stringify(value));
  const gzip = json.length >= SMALLEST_WORTH_IT && json.length <= LARGEST_AT_ONCE && acceptsGzip(c);
  const body = gzip ? gzipSync(json, { level: 1 }) : json;
  headers.set("content-type", "application/json");
  headers.set("content-length", String(body.length));
  if (gzip) {
    headers.set("content-encoding", "gzip");
    headers.set("vary", "Accept-Encoding");
  }
  return new Response(body, { status, headers });
}
