import { type FileHandle, mkdir, open, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Both ends are included. */
export interface ByteRange {
  start: number;
  end: number;
}

export interface Storage {
  /** Resolves with the size, once the bytes would survive a power cut. Until then the key holds what it held. */
  write(key: string, bytes: Uint8Array | AsyncIterable<Uint8Array>): Promise<number>;
  read(key: string, range?: ByteRange): Promise<ReadableStream>;
  /** Undefined for a missing key. */
  sizeOf(key: string): Promise<number | undefined>;
  /** A missing key is no error. */
  remove(key: string): Promise<void>;
}

const CHUNK_BYTES = 128 * 1024;

export async function syncFolder(path: string): Promise<void> {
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
  const draftOf = (key: string): string => `${pathOf(key)}.part`;
  return {
    async write(key, bytes) {
      const folder = dirname(pathOf(key));
      const madeFolder = await mkdir(folder, { recursive: true, mode: 0o700 });
      const file = await open(draftOf(key), "w", 0o600);
      try {
        await writeFile(file, bytes);
        await file.sync();
        await rename(draftOf(key), pathOf(key));
        await syncFolder(folder);
        if (madeFolder) await syncFolder(root);
        return bytes instanceof Uint8Array ? bytes.length : (await file.stat()).size;
      } catch (error) {
        await rm(draftOf(key), { force: true });
        throw error;
      } finally {
        await file.close();
      }
    },
    async read(key, range = { start: 0, end: Number.POSITIVE_INFINITY }) {
      return streamOf(await open(pathOf(key), "r"), range);
    },
    async sizeOf(key) {
      try {
        return (await stat(pathOf(key))).size;
      } catch (error) {
        if (error instanceof Error && "code" in error && error.code === "ENOENT") return undefined;
        throw error;
      }
    },
    async remove(key) {
      for (const path of [pathOf(key), draftOf(key)]) await rm(path, { force: true });
    },
  };
}
