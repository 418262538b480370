import { buffer } from "node:stream/consumers";
import type { Storage } from "~/platform/server/files/storage";
import type { Entry } from "./archive-reader";
import { FILES_AT_ONCE, SMALL_FILE_BYTES } from "./backup";

export interface FileLoader {
  add(id: string, entry: Entry): Promise<void>;
  /** Waits for the last writes, and gives the number of files. */
  finish(): Promise<number>;
  /** Removes what was added. Files that were there before stay, as another database may name them. */
  undo(): Promise<void>;
}

export function createFileLoader(storage: Storage): FileLoader {
  const added: string[] = [];
  const waiting: { id: string; bytes: Uint8Array }[] = [];
  let count = 0;

  async function write(id: string, bytes: Uint8Array | Entry["bytes"]): Promise<void> {
    if ((await storage.sizeOf(id)) === undefined) added.push(id);
    await storage.write(id, bytes);
    count += 1;
  }

  async function finish(): Promise<number> {
    // All settle before a failure is passed on, so that no write lands after `undo`.
    const results = await Promise.allSettled(waiting.splice(0).map(({ id, bytes }) => write(id, bytes)));
    for (const result of results) if (result.status === "rejected") throw result.reason;
    return count;
  }

  return {
    async add(id, { size, bytes }) {
      if (size > SMALL_FILE_BYTES) return write(id, bytes);
      waiting.push({ id, bytes: await buffer(bytes) });
      if (waiting.length === FILES_AT_ONCE) await finish();
    },
    finish,
    async undo() {
      for (const id of added) await storage.remove(id);
    },
  };
}
