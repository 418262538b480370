import { randomUUID } from "node:crypto";
import { eq, type SQL } from "drizzle-orm";
import PQueue from "p-queue";
import { HOUR_MS, MINUTE_MS } from "~/platform/durations";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import type { Scope } from "~/platform/server/context";
import { insertRow } from "~/platform/server/database/rows";
import { enqueue, type Job } from "~/platform/server/jobs/job";
import { failedToStore } from "~/platform/server/outages";
import { files, type Subject } from "~/platform/server/tables";
import { deletionsAreHeld } from "./deletion-hold";

/** An upload that has been checked. */
export interface Upload {
  name: string;
  contentType: string;
  /** A Blob may be on disk. */
  bytes: Uint8Array | Blob;
}

export type StagedFile = Pick<typeof files.$inferSelect, "id" | "name" | "contentType" | "size">;

/** The only thing that deletes stored bytes, and only when no row names them. */
export const discardOrphanJob: Job = {
  name: "discard-orphan-file",
  label: "Removing unused files",
  lane: "storage",
  async run(scope, id) {
    const { db, services, now } = scope;
    if ((await db.$count(files, eq(files.id, id))) > 0) return;
    // Asked second: a backup that starts after this cannot see the row either.
    if (await deletionsAreHeld(db)) return enqueue(scope, discardOrphanJob, id, new Date(+now + MINUTE_MS));
    await services.storage.remove(id);
  },
};

/** A write that failed may still have left bytes, as when S3's reply is lost, so they are swept at once. */
async function write(scope: Scope, id: string, bytes: Uint8Array | AsyncIterable<Uint8Array>): Promise<number> {
  try {
    return await scope.services.storage.write(id, bytes);
  } catch (error) {
    await enqueue(scope, discardOrphanJob, id);
    throw failedToStore(error);
  }
}

const largeWrites = new PQueue({ concurrency: 2 });

/** Writes the bytes, before the transaction that will keep them. If that never commits, they are swept. */
export async function stageFile(scope: Scope, { name, contentType, bytes }: Upload): Promise<StagedFile> {
  const id = randomUUID();
  await enqueue(scope, discardOrphanJob, id, new Date(scope.now.getTime() + HOUR_MS));
  if (!(bytes instanceof Blob)) return { id, name, contentType, size: await write(scope, id, bytes) };
  const copy = async (): Promise<number> => write(scope, id, new Uint8Array(await bytes.arrayBuffer()));
  return { id, name, contentType, size: await (bytes.size > MEGABYTE ? largeWrites.add(copy) : copy()) };
}

/** The same for bytes that are still arriving. The sweep waits for the slowest upload, unless this one fails. */
export async function stageStream(
  scope: Scope,
  file: Omit<Upload, "bytes">,
  chunks: AsyncIterable<Uint8Array>,
): Promise<StagedFile> {
  const id = randomUUID();
  const sweepAt = new Date(scope.now.getTime() + LIMITS.videoUploadMinutes * MINUTE_MS + HOUR_MS);
  await enqueue(scope, discardOrphanJob, id, sweepAt);
  return { ...file, id, size: await write(scope, id, chunks) };
}

export async function keepFile({ db }: Scope, file: StagedFile, subject: Subject): Promise<string> {
  await insertRow(db, files, { ...file, ...subject });
  return file.id;
}

/** The bytes go after the transaction commits. */
export async function deleteFiles(scope: Scope, which: SQL | undefined): Promise<void> {
  const deleted = await scope.db.delete(files).where(which).returning({ id: files.id });
  for (const { id } of deleted) await enqueue(scope, discardOrphanJob, id);
}
