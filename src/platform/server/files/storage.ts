import { mkdir, open, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";

export interface Storage {
  /** Resolves once the bytes would survive a power cut. */
  write(key: string, bytes: Uint8Array): Promise<void>;
  read(key: string): Promise<ReadableStream>;
  /** A missing key is no error. */
  remove(key: string): Promise<void>;
}

async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, "r");
  await folder.sync().finally(() => folder.close());
}

export function diskStorage(root: string): Storage {
  const pathOf = (key: string): string => join(root, key.slice(0, 2), key);
  return {
    async write(key, bytes) {
      const folder = dirname(pathOf(key));
      const madeFolder = await mkdir(folder, { recursive: true, mode: 0o700 });
      const file = await open(pathOf(key), "wx", 0o600);
      try {
        await file.writeFile(bytes);
        await file.sync();
      } finally {
        await file.close();
      }
      await syncFolder(folder);
      if (madeFolder) await syncFolder(root);
    },
    async read(key) {
      const file = await open(pathOf(key), "r");
      return Readable.toWeb(file.createReadStream()) as ReadableStream;
    },
    remove: (key) => rm(pathOf(key), { force: true }),
  };
}
