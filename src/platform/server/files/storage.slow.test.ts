import { randomBytes, randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { MEGABYTE } from "~/platform/limits";
import { readConfig } from "~/platform/server/config";
import { hasS3, openBucket } from "~tests/support/bucket";
import { scratchFolder } from "~tests/support/scratch";
import { openStorage } from "./open-storage";

const folder = scratchFolder();
afterAll(folder.remove);
const bucket = hasS3 ? await openBucket() : undefined;
const LONG = randomBytes(17 * MEGABYTE);

async function* inChunks(bytes: Buffer, failure?: Error) {
  for (let at = 0; at < bytes.length; at += 100_003) yield bytes.subarray(at, at + 100_003);
  if (failure) throw failure;
}

describe.for(["disk", "S3"])("storage on %s", (kind) => {
  const check = test.runIf(kind === "disk" || hasS3);
  let storage: Awaited<ReturnType<typeof openStorage>>;
  beforeAll(async () => {
    storage = await openStorage(readConfig({ DATA_DIR: folder.path, ...(kind === "S3" && bucket?.settings) }));
  });
  const holds = async (key: string, bytes: Buffer, range?) =>
    (await buffer(await storage.read(key, range))).equals(bytes);

  check.for([0, 1, 2 * MEGABYTE, 8 * MEGABYTE, LONG.length])("keeps a stream of %i bytes", async (size) => {
    const [key, bytes] = [randomUUID(), LONG.subarray(0, size)];
    expect(await storage.write(key, inChunks(bytes))).toBe(size);
    expect(await storage.sizeOf(key)).toBe(size);
    expect(await holds(key, bytes)).toBe(true);
  });

  check("reads ranges, and removes twice without complaint", async () => {
    const key = randomUUID();
    await storage.write(key, LONG);
    for (const [start, end] of [
      [0, 0],
      [5, 5 * MEGABYTE],
      [LONG.length - 3, LONG.length - 1],
    ]) {
      expect(await holds(key, LONG.subarray(start, end + 1), { start, end })).toBe(true);
    }
    await storage.remove(key);
    await storage.remove(key);
    expect(await storage.sizeOf(key)).toBeUndefined();
    await expect(storage.read(key)).rejects.toThrow();
  });

  check("a write that fails halfway passes its error on and leaves what the key held", async () => {
    const [key, failure] = [randomUUID(), new Error("The sender hung up.")];
    await storage.write(key, Buffer.from("before"));
    await expect(storage.write(key, inChunks(LONG, failure))).rejects.toBe(failure);
    expect(await holds(key, Buffer.from("before"))).toBe(true);
    if (kind === "S3") expect(await bucket.unfinishedUploads()).toEqual([]);
  });
});

test.runIf(hasS3)("removing a key also drops the upload that a killed process left", async () => {
  const key = randomUUID();
  await bucket.beginUpload(key);
  expect(await bucket.unfinishedUploads()).toHaveLength(1);
  await (await openStorage(readConfig(bucket.settings))).remove(key);
  expect(await bucket.unfinishedUploads()).toEqual([]);
});

test.for([
  [{ S3_BUCKET: "files" }, "S3_ACCESS_KEY_ID must be set along with S3_BUCKET"],
  [{ S3_BUCKET: "files", S3_ACCESS_KEY_ID: "id" }, "S3_SECRET_ACCESS_KEY must be set"],
  [{ S3_REGION: "eu-west-1" }, "S3_BUCKET must be set along with S3_REGION"],
  [{ S3_BUCKET: "s3://files" }, "S3_BUCKET must be a bucket's name"],
  [{ S3_ENDPOINT: "http://127.0.0.1/files" }, "S3_ENDPOINT must be"],
  [{ S3_PREFIX: "../up" }, "S3_PREFIX must be"],
  [{ S3_FORCE_PATH_STYLE: "yes" }, "S3_FORCE_PATH_STYLE must be"],
])("%o is refused by name", ([settings, message]) => {
  expect(() => readConfig(settings)).toThrow(message);
});
