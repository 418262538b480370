import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";
import { extract } from "tar-stream";
import { MEGABYTE } from "~/platform/limits";
import { releasedMigrations } from "~/platform/server/database/migrate";
import { OperatorError } from "~/platform/server/operator-error";
import { ENTRIES, FORMAT, fileIdOf, type Manifest, manifestHead, manifestSchema } from "./manifest";

const MAX_TEXT_BYTES = 16 * MEGABYTE;

export interface Entry {
  name: string;
  size: number;
  /** To be read to its end or not at all, before the next entry is asked for. */
  bytes: AsyncIterable<Uint8Array>;
}

export interface Contents {
  manifest: Manifest;
  secret: string;
  missingFiles: string;
}

const damaged = (path: string): OperatorError =>
  new OperatorError(`${path} is cut short or damaged: it does not match its checksums.`);

const foreign = (path: string): OperatorError =>
  new OperatorError(`${path} is not a Foothold backup, or only the start of one.`);

/** Throws after the last entry unless all were as the checksums say. Nothing is ever unpacked to a path. */
export async function* readArchive(path: string): AsyncGenerator<Entry> {
  const tar = extract();
  // A failure reaches the loop below, through the destroyed `tar`.
  pipeline(createReadStream(path), tar, () => {});
  // The list of checksums is itself compared by its hash, so memory does not grow with the number of files.
  const expectedList = createHash("sha256");
  let intact: boolean | undefined;
  for await (const source of tar) {
    const { name, size } = source.header;
    const hash = createHash("sha256");
    const bytes = (async function* () {
      for await (const chunk of source as AsyncIterable<Uint8Array>) {
        hash.update(chunk);
        yield chunk;
      }
    })();
    if (intact !== undefined) throw new Error("The archive goes on after its checksums.");
    yield { name, size, bytes };
    for await (const _unread of bytes);
    if (name === ENTRIES.checksums) intact = hash.digest("hex") === expectedList.digest("hex");
    else expectedList.update(`${hash.digest("hex")}  ${name}\n`);
  }
  if (!intact) throw new Error("The archive does not match its checksums.");
}

function manifestOf(path: string, json: unknown): Manifest {
  const head = manifestHead.safeParse(json).data;
  if (!head) throw foreign(path);
  const manifest = head.format === FORMAT ? manifestSchema.parse(json) : undefined;
  const known = releasedMigrations();
  if (!manifest?.migrations.every((time, index) => time === known[index]?.folderMillis)) {
    throw new OperatorError(`${path} was made by a newer Foothold (${head.version}). Upgrade Foothold to restore it.`);
  }
  return manifest;
}

/** Reads the whole archive, and refuses one that could not be restored. */
export async function inspectArchive(path: string): Promise<Contents> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) throw new OperatorError(`There is no file ${path}.`);
  let manifest: Manifest | undefined;
  const texts = new Map<string, string>();
  const others: string[] = [];
  try {
    for await (const { name, size, bytes } of readArchive(path)) {
      if (!manifest) {
        if (name !== ENTRIES.manifest || size > MAX_TEXT_BYTES) throw foreign(path);
        manifest = manifestOf(path, JSON.parse(await text(bytes)));
      } else if (name === ENTRIES.secret || name === ENTRIES.missingFiles) {
        if (size > MAX_TEXT_BYTES) throw damaged(path);
        texts.set(name, await text(bytes));
      } else if (!fileIdOf(name)) others.push(name);
    }
  } catch (error) {
    if (error instanceof OperatorError || (error instanceof Error && "syscall" in error)) throw error;
    throw manifest ? damaged(path) : foreign(path);
  }
  const secret = texts.get(ENTRIES.secret);
  const expected = [
    ...(manifest?.tables ?? []).map(({ name }) => ENTRIES.table(name)),
    ENTRIES.jobs,
    ENTRIES.checksums,
  ];
  if (!manifest || !secret || others.join() !== expected.join()) throw damaged(path);
  return { manifest, secret: secret.replace(/\n$/, ""), missingFiles: texts.get(ENTRIES.missingFiles) ?? "" };
}
