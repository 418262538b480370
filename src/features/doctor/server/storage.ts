import { randomUUID } from "node:crypto";
import { statfs } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import type { Database } from "~/platform/server/database/connection";
import { storagePlace } from "~/platform/server/files/open-storage";
import type { Storage } from "~/platform/server/files/storage";
import { broken, type Check, codeOf, warning, working } from "~/platform/server/health-check";
import { files } from "~/platform/server/tables";

const SAMPLE_SIZE = 20;

const KEY_REMEDY = "Check S3_ACCESS_KEY_ID and S3_SECRET_ACCESS_KEY, and the server's clock.";
const REGION_REMEDY = "Set S3_REGION to the bucket's region.";

const S3_REMEDIES: Record<string, string> = {
  NoSuchBucket: "Create the bucket, or correct S3_BUCKET.",
  InvalidAccessKeyId: KEY_REMEDY,
  SignatureDoesNotMatch: KEY_REMEDY,
  RequestTimeTooSkewed: "Set the server's clock right.",
  AccessDenied: "Give the key the permissions that docs/operators/operations.md lists.",
  PermanentRedirect: REGION_REMEDY,
  AuthorizationHeaderMalformed: REGION_REMEDY,
};

async function roundTrip(storage: Storage): Promise<boolean> {
  const key = randomUUID();
  await storage.write(key, Buffer.from(key));
  try {
    return (await text(await storage.read(key))) === key;
  } finally {
    await storage.remove(key);
  }
}

/** Ids are random, so the first by id are a fair sample, and one that the index gives at once. */
async function lostInSample(db: Database, storage: Storage): Promise<number> {
  const sample = await db.select({ id: files.id, size: files.size }).from(files).orderBy(files.id).limit(SAMPLE_SIZE);
  const intact = await Promise.all(sample.map(async ({ id, size }) => (await storage.sizeOf(id)) === size));
  return intact.filter((found) => !found).length;
}

export const storageCheck: Check = {
  name: "storage",
  title: "File storage",
  remedy: "Check that the disk of DATA_DIR, or the server at S3_ENDPOINT, is working and within reach.",
  async run({ config, storage, database: { db } }) {
    const place = storagePlace(config);
    try {
      if (!(await roundTrip(storage)))
        return broken(`A test file came back changed from ${place}.`, storageCheck.remedy);
    } catch (error) {
      const code = codeOf(error);
      const remedy = config.s3
        ? (S3_REMEDIES[code] ?? "Check S3_ENDPOINT and S3_REGION, and that this server can reach the bucket.")
        : "Make DATA_DIR a folder that Foothold's user can write to, on a disk with free space.";
      return broken(`A test file could not be written, read and removed in ${place} (${code}).`, remedy);
    }
    const lost = db ? await lostInSample(db, storage) : 0;
    if (lost > 0) {
      return broken(
        `Of a sample of the files that the database names, ${lost} cannot be found in ${place}.`,
        "Point DATA_DIR or S3_BUCKET and S3_PREFIX at where they are. To move files, make a backup there and restore it here.",
      );
    }
    if (config.s3) return working(`A test file was written, read and removed in ${place}.`);
    const { bavail, bsize } = await statfs(place);
    const free = `${((bavail * bsize) / 1024 / MEGABYTE).toFixed(1)} GB`;
    return bavail * bsize < 2 * LIMITS.videoBytes
      ? warning(`The disk of ${place} has only ${free} free.`, "Free some space, or move the files to S3.")
      : working(`A test file was written, read and removed in ${place}, which has ${free} free.`);
  },
};
