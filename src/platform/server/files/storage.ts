import { type FileHandle, mkdir, open, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Both ends are included. */
export interface ByteRange {
  start: number;
  end: number;
}

export interface Storage {
  /** Resolves with the size, once the bytes would survive a power cut. */
  write(key: string, bytes: Uint8Array | AsyncIterable<Uint8Array>): Promise<number>;
  read(key: string, range?: ByteRange): Promise<ReadableStream>;
  /** A missing key is no error. */
  remove(key: string): Promise<void>;
}

const CHUNK_BYTES = 128 * 1024;

async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, "r");
  await folder.sync().finally(() => folder.close());
}

/** Reads no faster than the receiver takes. Node 20's Readable.toWeb would run ahead, with a whole video in memory. */
function streamOf(file: FileHandle, { start, end }: ByteRange): ReadableStream {
  let position = start;
  return new ReadableStream({
    async pull(controller) {
      const buffer = Buffer.alloc(Math.min(CHUNK_BYTES, end + 1 - position));
      const { bytesRead } = await file.read(buffer, 0, buffer.length, position).catch(async (error) => {
        await file.close();
        throw error;
      });
      position += bytesRead;
      if (bytesRead > 0) return controller.enqueue(buffer.subarray(0, bytesRead));
      await file.close();
      controller.close();
    },
    cancel: () => file.close(),
  });
}

export function diskStorage(root: string): Storage {
  const pathOf = (key: string): string => join(root, key.slice(0, 2), key);
  return {
    async write(key, bytes) {
      const folder = dirname(pathOf(key));
      const madeFolder = await mkdir(folder, { recursive: true, mode: 0o700 });
      const file = await open(pathOf(key), "wx", 0o600);
      try {
        await writeFile(file, bytes);
        await file.sync();
        await syncFolder(folder);
        if (madeFolder) await syncFolder(root);
        return (await file.stat()).size;
      } finally {
        await file.close();
      }
    },
    async read(key, range = { start: 0, end: Number.POSITIVE_INFINITY }) {
      return streamOf(await open(pathOf(key), "r"), range);
    },
    remove: (key) => rm(pathOf(key), { force: true }),
  };
}
