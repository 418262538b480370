import type { IncomingMessage } from "node:http";
import { MINUTE_MS } from "~/platform/durations";
import { MEGABYTE } from "~/platform/limits";

const MAX_DISCARDED_BYTES = 1024 * MEGABYTE;

const MAX_DISCARD_MS = 5 * MINUTE_MS;

function discardRest(incoming: IncomingMessage): Promise<void> {
  if (incoming.destroyed || incoming.complete) return Promise.resolve();
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(deadline);
      resolve();
    };
    const deadline = setTimeout(finish, MAX_DISCARD_MS).unref();
    let size = 0;
    // Whoever was reading the body has given up, and would keep it paused.
    for (const event of ["data", "readable"]) incoming.removeAllListeners(event);
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_DISCARDED_BYTES) finish();
    });
    incoming.socket.once("close", finish);
    incoming.once("end", finish).resume();
  });
}

/**
 * For a refusal of a body that is still arriving. The reply goes out whole and at once, but the connection stays until
 * the sender has finished: a browser reads nothing before then, and would show "connection reset" in its place.
 */
export async function replyEarly(incoming: IncomingMessage, reply: Response): Promise<Response> {
  const bytes = new Uint8Array(await reply.arrayBuffer());
  const headers = new Headers(reply.headers);
  headers.set("content-length", String(bytes.length));
  headers.set("connection", "close");
  const body = new ReadableStream({
    start: (controller) => controller.enqueue(bytes),
    pull: (controller) => discardRest(incoming).then(() => controller.close()),
  });
  return new Response(body, { status: reply.status, headers });
}
