import type { StandardOpenAPIHandler } from "@orpc/openapi/standard";
import { toFetchHeaders, toFetchResponse, toStandardBody } from "@orpc/standard-server-fetch";
import { jsonReply } from "./compression";
import type { HttpContext } from "./environment";
import { isStreamedUpload } from "./streamed-upload";

// oRPC's own adapter makes web streams and an abort signal for every request, which cost more than most procedures.

type Handle = StandardOpenAPIHandler<object>["handle"];

export function requestOf(c: HttpContext): Parameters<Handle>[0] {
  return {
    method: c.req.method,
    url: new URL(c.req.url),
    headers: c.env.incoming.headers,
    signal: undefined,
    // oRPC would read a streamed upload into memory.
    body: async () => (isStreamedUpload(c) ? undefined : (c.get("form") ?? toStandardBody(c.req.raw))),
  };
}

export function responseOf(c: HttpContext, reply: NonNullable<Awaited<ReturnType<Handle>>["response"]>): Response {
  const { status, headers, body } = reply;
  return body?.constructor === Object ? jsonReply(c, status, toFetchHeaders(headers), body) : toFetchResponse(reply);
}
