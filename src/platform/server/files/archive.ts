import { buffer } from "node:stream/consumers";
import { type Entry, fromBufferPromise } from "yauzl";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import { t } from "~/platform/macros";
import { formatCount } from "~/platform/ratio";
import { invalid } from "~/platform/server/errors";

const MAX_PARTS = 10_000;

export interface Archive {
  entries: Entry[];
  /** Rejects as soon as a part outgrows its declared size. */
  read(entry: Entry): Promise<Buffer>;
}

/** Opens a DOCX or XLSX file without unpacking it, and refuses one that declares too much. */
export async function openArchive(bytes: Buffer, field: string): Promise<Archive> {
  const archive = await fromBufferPromise(bytes);
  if (archive.entryCount > MAX_PARTS) {
    throw invalid(field, t`This file has too many parts. The limit is ${formatCount(MAX_PARTS)}.`);
  }
  const entries: Entry[] = [];
  for await (const entry of archive.eachEntry()) entries.push(entry);
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > LIMITS.unpackedBytes) {
    throw invalid(field, t`This file is too large when unpacked. The limit is ${LIMITS.unpackedBytes / MEGABYTE} MB.`);
  }
  return { entries, read: async (entry) => buffer(await archive.openReadStreamPromise(entry)) };
}
