import { LIMITS, tooLargeMessage } from "~/platform/limits";
import { t } from "~/platform/macros";
import type { RequestScope } from "~/platform/server/context";
import { invalid, refusal } from "~/platform/server/errors";
import { BAD_VIDEO, VIDEO_HEAD_BYTES, videoTypeOf } from "~/platform/video";
import { withoutMetadata } from "./mp4-metadata";
import { type StagedFile, stageStream } from "./stored-files";

const tooLarge = (): Error => refusal(413, "PAYLOAD_TOO_LARGE", tooLargeMessage(LIMITS.videoBytes), "file");

/** A sender who hangs up is no fault of ours. */
async function* received(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  try {
    yield* body;
  } catch {
    throw invalid("file", t`The upload was interrupted. Please try again.`);
  }
}

/** Passes the request's body to storage a chunk at a time, and stops at the first sign that it will not do. */
export async function stageVideo(scope: RequestScope): Promise<StagedFile> {
  const { unreadBody, requestHeaders } = scope;
  if (!unreadBody) throw new Error("This route is not among the streamed ones.");
  if (Number(requestHeaders.get("content-length")) > LIMITS.videoBytes) throw tooLarge();
  let head = Buffer.alloc(0);
  const rest = received(unreadBody);
  while (head.length < VIDEO_HEAD_BYTES) {
    const { done, value } = await rest.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  const type = await videoTypeOf(head);
  if (!type) throw invalid("file", BAD_VIDEO);

  async function* whole(): AsyncGenerator<Uint8Array> {
    let size = head.length;
    yield head;
    for await (const chunk of rest) {
      size += chunk.length;
      if (size > LIMITS.videoBytes) throw tooLarge();
      yield chunk;
    }
  }
  const chunks = type.contentType === "video/mp4" ? withoutMetadata(whole()) : whole();
  return stageStream(scope, { name: `video.${type.ending}`, contentType: type.contentType }, chunks);
}
