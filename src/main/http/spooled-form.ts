import { createWriteStream, openAsBlob } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { finished, pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import busboy from "busboy";
import type { MiddlewareHandler } from "hono";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import { t } from "~/platform/macros";
import type { Config } from "~/platform/server/config";
import { refusal } from "~/platform/server/errors";
import { incomingFolder } from "~/platform/server/files/incoming";
import { propertyOf } from "~/platform/server/health-check";
import { failedToStore } from "~/platform/server/outages";
import type { HttpContext, HttpEnvironment } from "./environment";
import { isStreamedUpload } from "./streamed-upload";

const MAX_FILES = 10;

const tooLarge = (what: string): Error =>
  refusal(413, "PAYLOAD_TOO_LARGE", t`The form is too large. The limit is ${what}.`);

async function readForm(c: HttpContext, folder: string): Promise<FormData> {
  const limits = { files: MAX_FILES, fieldSize: LIMITS.jsonBytes + 1 };
  const parser = busboy({ headers: c.env.incoming.headers, defParamCharset: "utf8", preservePath: true, limits });
  const parts: Promise<[string, string | File] | undefined>[] = [];
  let textBytes = 0;
  parser.on("filesLimit", () => parser.destroy(tooLarge(t`${MAX_FILES} files`)));
  parser.on("field", (name, value) => {
    textBytes += Buffer.byteLength(`${name}=${value}`);
    if (textBytes > LIMITS.jsonBytes) parser.destroy(tooLarge(t`${LIMITS.jsonBytes / MEGABYTE} MB of text`));
    else parts.push(Promise.resolve([name, value]));
  });
  parser.on("file", (name, stream, { filename = "", mimeType }) => {
    const path = join(folder, String(parts.length));
    const spooled = pipeline(stream, createWriteStream(path, { mode: 0o600 })).then(
      async (): Promise<[string, File]> => [name, new File([await openAsBlob(path)], filename, { type: mimeType })],
    );
    parts.push(spooled.catch((error: Error) => void parser.destroy(error)));
  });
  await pipeline(Readable.fromWeb(c.req.raw.body as ReadableStream), parser);
  const form = new FormData();
  for (const part of await Promise.all(parts)) {
    if (!part) throw failedToStore(parser.errored);
    form.append(...part);
  }
  return form;
}

function explain(error: unknown): never {
  if (propertyOf(error, "status")) throw error;
  const onDisk = ["open", "write", "mkdir", "mkdtemp"].includes(String(propertyOf(error, "syscall")));
  throw onDisk ? failedToStore(error) : refusal(400, "BAD_REQUEST", t`This form could not be read.`);
}

/** The files of a large form go to disk as they arrive, so that many at once cost no more memory than one. */
export function spoolForms(config: Config): MiddlewareHandler<HttpEnvironment> {
  const root = incomingFolder(config);
  return async (c, next) => {
    const small = Number(c.req.header("content-length") ?? Number.POSITIVE_INFINITY) <= LIMITS.jsonBytes;
    if (small || !c.req.header("content-type")?.startsWith("multipart/form-data") || isStreamedUpload(c)) return next();
    const folder = await mkdir(root, { recursive: true, mode: 0o700 })
      .then(() => mkdtemp(join(root, "form-")))
      .catch(explain);
    try {
      c.set("form", await readForm(c, folder).catch(explain));
      await next();
    } finally {
      // A reply that is streamed may not have read its file yet. What cannot be removed now is swept later.
      const remove = (): Promise<void> => rm(folder, { recursive: true, force: true }).catch(() => {});
      void finished(c.env.outgoing).then(remove, remove);
    }
  };
}
