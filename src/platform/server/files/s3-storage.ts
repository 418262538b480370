import { createHash } from "node:crypto";
import { type CompletedPart, S3, S3ServiceException } from "@aws-sdk/client-s3";
import { MEGABYTE } from "~/platform/limits";
import type { S3Config } from "~/platform/server/s3-config";
import type { ByteRange, Storage } from "./storage";

/** S3 takes no part under 5 MB but the last. */
const PART_BYTES = 8 * MEGABYTE;

/** A file is fetched a piece at a time, so that a paused video holds no connection to the bucket. */
const PIECE_BYTES = 2 * MEGABYTE;

const PIECE_TIMEOUT_MS = 120_000;

interface Address {
  Bucket: string;
  Key: string;
}

function connect({ endpoint, region, credentials, forcePathStyle }: S3Config): S3 {
  // The version is pinned, so its notice about later ones would only break the log's format.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  return new S3({
    endpoint,
    region,
    credentials: { ...credentials },
    forcePathStyle,
    // With these two, no AWS setting of the machine can send a request elsewhere, such as to a metadata service.
    defaultsMode: "standard",
    ignoreConfiguredEndpointUrls: true,
    // Many compatible servers refuse the newer checksums. All know Content-MD5.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { connectionTimeout: 10_000, socketTimeout: 30_000 },
  });
}

function unlessStatus(status: number): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof S3ServiceException && error.$metadata.httpStatusCode === status) return undefined;
    throw error;
  };
}

function contentOf(Body: Uint8Array): { Body: Uint8Array; ContentMD5: string } {
  return { Body, ContentMD5: createHash("md5").update(Body).digest("base64") };
}

/** Parts of one size, as some servers demand, then a shorter one that may be empty. Each reuses the last one's memory. */
async function* partsOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const part = Buffer.allocUnsafe(PART_BYTES);
  let filled = 0;
  for await (let chunk of chunks) {
    while (chunk.length > 0) {
      const fitting = chunk.subarray(0, PART_BYTES - filled);
      part.set(fitting, filled);
      filled = (filled + fitting.length) % PART_BYTES;
      chunk = chunk.subarray(fitting.length);
      if (filled === 0) yield part;
    }
  }
  yield part.subarray(0, filled);
}

async function writeWhole(s3: S3, address: Address, bytes: Uint8Array): Promise<number> {
  await s3.putObject({ ...address, ...contentOf(bytes) });
  return bytes.length;
}

async function writeStream(s3: S3, address: Address, chunks: AsyncIterable<Uint8Array>): Promise<number> {
  const Parts: CompletedPart[] = [];
  let UploadId: string | undefined;
  let size = 0;
  try {
    for await (const part of partsOf(chunks)) {
      if (size === 0 && part.length < PART_BYTES) return await writeWhole(s3, address, part);
      if (part.length === 0) continue;
      UploadId ??= (await s3.createMultipartUpload(address)).UploadId;
      const PartNumber = Parts.length + 1;
      const { ETag } = await s3.uploadPart({ ...address, UploadId, PartNumber, ...contentOf(part) });
      Parts.push({ PartNumber, ETag });
      size += part.length;
    }
    await s3.completeMultipartUpload({ ...address, UploadId, MultipartUpload: { Parts } });
    return size;
  } catch (error) {
    // If this fails too, `remove` finds the parts.
    if (UploadId) await s3.abortMultipartUpload({ ...address, UploadId }).catch(() => {});
    throw error;
  }
}

async function readPiece(
  s3: S3,
  address: Address,
  { start, end }: ByteRange,
): Promise<{ bytes: Uint8Array; isLast: boolean }> {
  const Range = `bytes=${start}-${Math.min(end, start + PIECE_BYTES - 1)}`;
  const reply = await s3
    .getObject({ ...address, Range }, { abortSignal: AbortSignal.timeout(PIECE_TIMEOUT_MS) })
    .catch(unlessStatus(416));
  const bytes = (await reply?.Body?.transformToByteArray()) ?? new Uint8Array();
  const size = Number(reply?.ContentRange?.split("/")[1] ?? 0);
  return { bytes, isLast: start + bytes.length >= Math.min(size, end + 1) };
}

export function s3Storage(config: S3Config): Storage {
  const s3 = connect(config);
  const addressOf = (key: string): Address => ({ Bucket: config.bucket, Key: config.prefix + key });
  return {
    write: (key, bytes) =>
      bytes instanceof Uint8Array ? writeWhole(s3, addressOf(key), bytes) : writeStream(s3, addressOf(key), bytes),

    async read(key, { start, end } = { start: 0, end: Number.POSITIVE_INFINITY }) {
      // Fetched now, so that a failure is known before a reply's headers have gone.
      let piece = await readPiece(s3, addressOf(key), { start, end });
      let position = start;
      return new ReadableStream({
        async pull(controller) {
          if (position > start) piece = await readPiece(s3, addressOf(key), { start: position, end });
          position += piece.bytes.length;
          if (piece.bytes.length > 0) controller.enqueue(piece.bytes);
          if (piece.isLast) controller.close();
        },
      });
    },

    sizeOf: async (key) => (await s3.headObject(addressOf(key)).catch(unlessStatus(404)))?.ContentLength,

    async remove(key) {
      const address = addressOf(key);
      await s3.deleteObject(address);
      // A killed process leaves the parts of its upload, which no listing of objects shows.
      const { Uploads = [] } = await s3.listMultipartUploads({ Bucket: address.Bucket, Prefix: address.Key });
      for (const { UploadId } of Uploads.filter(({ Key }) => Key === address.Key)) {
        await s3.abortMultipartUpload({ ...address, UploadId }).catch(unlessStatus(404));
      }
    },
  };
}
