import { gzipSync } from "node:zlib";
import type { Next } from "hono";
import { parseAccept } from "hono/utils/accept";
import type { HttpContext } from "./environment";

const SMALLEST_WORTH_IT = 1024;

/** Beyond this, compressing at once would hold up other requests, and the middleware's stream does it. */
const LARGEST_AT_ONCE = 128 * 1024;

export function acceptsGzip(c: HttpContext): boolean {
  return parseAccept(c.req.header("accept-encoding") ?? "").some(({ type, q }) => type === "gzip" && q > 0);
}

/** For the usual answer of a few kilobytes, setting up a compression stream costs far more than compressing. */
function wholeReply(c: HttpContext, status: number, headers: Headers, bytes: Buffer<ArrayBuffer>): Response {
  const gzip = bytes.length >= SMALLEST_WORTH_IT && bytes.length <= LARGEST_AT_ONCE && acceptsGzip(c);
  const body = gzip ? gzipSync(bytes, { level: 2 }) : bytes;
  headers.set("content-length", String(body.length));
  if (gzip) {
    headers.set("content-encoding", "gzip");
    headers.set("vary", "Accept-Encoding");
  }
  return new Response(body, { status, headers });
}

export function jsonReply(c: HttpContext, status: number, headers: Headers, value: unknown): Response {
  headers.set("content-type", "application/json");
  return wholeReply(c, status, headers, Buffer.from(JSON.stringify(value)));
}

/** For pages and their data, unless the cache has done it. */
export async function compressPages(c: HttpContext, next: Next): Promise<void> {
  await next();
  const { status, headers } = c.res;
  if (
    headers.has("content-encoding") ||
    c.req.method === "HEAD" ||
    !/^text\/(html|x-script)/.test(headers.get("content-type") ?? "")
  )
    return;
  c.res = wholeReply(c, status, new Headers(headers), Buffer.from(await c.res.arrayBuffer()));
}
