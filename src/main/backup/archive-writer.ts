import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { appendFile, open, rename, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { pack } from "tar-stream";
import { syncFolder } from "~/platform/server/files/storage";
import { ENTRIES } from "./manifest";

type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface ArchiveWriter {
  add(name: string, size: number, bytes: Bytes): Promise<void>;
  addText(name: string, text: string): Promise<void>;
  addCompressed(name: string, bytes: Bytes): Promise<void>;
  /** Adds the checksums and puts the archive in its place, once it would survive a power cut. */
  finish(path: string): Promise<void>;
}

/** Builds the archive in `draftFolder`, which must be on the disk that it is meant for. */
export function createArchive(draftFolder: string): ArchiveWriter {
  const draft = join(draftFolder, "archive");
  const spool = join(draftFolder, "spool");
  const checksums = join(draftFolder, "checksums");
  const tar = pack();
  const written = pipeline(tar, createWriteStream(draft, { mode: 0o600 }));
  // It is awaited with each entry, but may fail between two.
  written.catch(() => {});

  async function add(name: string, size: number, bytes: Bytes): Promise<void> {
    const hash = createHash("sha256");
    async function* hashed(): AsyncGenerator<Uint8Array> {
      for await (const chunk of bytes) {
        hash.update(chunk);
        yield chunk;
      }
    }
    await pipeline(hashed, tar.entry({ name, size, mode: 0o600 }));
    await appendFile(checksums, `${hash.digest("hex")}  ${name}\n`);
  }

  async function addFromDisk(name: string, path: string): Promise<void> {
    await add(name, (await stat(path)).size, createReadStream(path));
  }

  return {
    add,
    addText: (name, text) => add(name, Buffer.byteLength(text), [Buffer.from(text)]),
    async addCompressed(name, bytes) {
      // A tar header states the size, which is known only afterwards.
      await pipeline(bytes, createGzip({ level: 3 }), createWriteStream(spool));
      await addFromDisk(name, spool);
    },
    async finish(path) {
      await addFromDisk(ENTRIES.checksums, checksums);
      tar.finalize();
      await written;
      const file = await open(draft, "r+");
      await file.sync().finally(() => file.close());
      await rename(draft, path);
      await syncFolder(dirname(path));
    },
  };
}
