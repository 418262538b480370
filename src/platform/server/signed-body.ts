import { LIMITS } from "~/platform/limits";
import type { RequestScope } from "./context";
import { refusal } from "./errors";

/** @english */
const tooLarge = (): Error => refusal(413, "PAYLOAD_TOO_LARGE", "The request is too large. The limit is 1 MB.");

/** For a webhook, whose signature covers the body as it was sent. */
export async function readSignedBody({ requestHeaders, unreadBody }: RequestScope): Promise<Buffer> {
  if (Number(requestHeaders.get("content-length")) > LIMITS.jsonBytes) throw tooLarge();
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of unreadBody ?? []) {
    size += part.length;
    if (size > LIMITS.jsonBytes) throw tooLarge();
    parts.push(part);
  }
  return Buffer.concat(parts);
}
