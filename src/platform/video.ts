import { msg } from "~/platform/macros";

export const BAD_VIDEO = msg`Please upload a video in a valid format. Use MP4 or WebM.`;

/** How much of a file's start tells its type. */
export const VIDEO_HEAD_BYTES = 4100;

const VIDEO_TYPES: Record<string, { ending: string; contentType: string }> = {
  mp4: { ending: "mp4", contentType: "video/mp4" },
  m4v: { ending: "mp4", contentType: "video/mp4" },
  webm: { ending: "webm", contentType: "video/webm" },
};

/** Judged by content alone. The browser asks too, so that nobody waits for an upload that will be refused. */
export async function videoTypeOf(head: Uint8Array): Promise<(typeof VIDEO_TYPES)[string] | undefined> {
  const { fileTypeFromBuffer } = await import("file-type");
  const type = await fileTypeFromBuffer(head).catch(() => undefined);
  return type && VIDEO_TYPES[type.ext];
}
