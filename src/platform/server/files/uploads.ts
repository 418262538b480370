import { createHash } from "node:crypto";
import { extname } from "node:path";
import { ORPCError } from "@orpc/server";
import { fileTypeFromBuffer } from "file-type";
import PQueue from "p-queue";
import sharp, { type Sharp } from "sharp";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import { invalid } from "~/platform/server/errors";
import { BAD_IMAGE, BAD_PHOTO } from "~/platform/upload-fields";
import { openArchive } from "./archive";
import type { Upload } from "./stored-files";

/** The digest tells a repeat from another file. */
export type CheckedUpload = Upload & { digest: string };

const digestOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("base64url");

const PHOTO_EDGE = 800;

const DOCUMENT_TYPES: Record<string, { detected: string; contentType: string }> = {
  ".pdf": { detected: "pdf", contentType: "application/pdf" },
  ".doc": { detected: "cfb", contentType: "application/msword" },
  ".docx": { detected: "docx", contentType: "application/vnd.openxmlformats-officedocument.wordprocessingml.document" },
};

function cleanName(name: string): string {
  return [...name.replace(/[\p{Cc}\p{Surrogate}/\\]/gu, "_")].slice(-200).join("");
}

/** Only so many files are in memory at once, however many arrive. */
const reading = new PQueue({ concurrency: 2 });

/** A progressive or interlaced picture is held whole while it is decoded, so the large ones take turns. */
const decodingWhole = new PQueue({ concurrency: 1 });

/** What 60 megapixels take in three colors. */
const MOST_DECODED_BYTES = LIMITS.photoPixels * 6;

// The cache would keep each decoded picture.
sharp.cache(false);

async function readUpload(file: File): Promise<{ bytes: Uint8Array; detected: string | undefined }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // A truncated archive makes the detector throw; it counts as unrecognised.
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  return { bytes, detected: type?.ext };
}

/** Judged by ending and content. The type that the browser declares is unreliable, and ignored. */
export async function checkDocument(file: File, field: string, message: string): Promise<CheckedUpload> {
  const expected = DOCUMENT_TYPES[extname(file.name).toLowerCase()];
  if (!expected) throw invalid(field, message);
  const digest = await reading.add(async () => {
    const { bytes, detected } = await readUpload(file);
    if (detected !== expected.detected) throw invalid(field, message);
    if (detected === "docx") {
      await openArchive(Buffer.from(bytes.buffer), field).catch((error: unknown) => {
        throw error instanceof ORPCError ? error : invalid(field, message);
      });
    }
    return digestOf(bytes);
  });
  return { name: cleanName(file.name), contentType: expected.contentType, bytes: file, digest };
}

interface PictureRule {
  accepts: string[];
  message: string;
  edge: number;
  encode(picture: Sharp): Sharp;
}

/** Turned upright, scaled down and encoded afresh, which drops location and camera metadata. */
async function checkPicture(
  file: File,
  field: string,
  { accepts, message, edge, encode }: PictureRule,
): Promise<CheckedUpload> {
  const refuse = (): never => {
    throw invalid(field, message);
  };
  const { width, height, channels, isProgressive, format } = await reading.add(async () => {
    const { bytes, detected = "" } = await readUpload(file);
    return accepts.includes(detected) ? sharp(bytes, { limitInputPixels: false }).metadata().catch(refuse) : refuse();
  });
  if (width * height > LIMITS.photoPixels) {
    throw invalid(field, `This picture is too large. The limit is ${LIMITS.photoPixels / 1e6} megapixels.`);
  }
  const wholeBytes = isProgressive || format === "webp" ? width * height * channels * 2 : 0;
  if (isProgressive && wholeBytes > MOST_DECODED_BYTES) {
    const most = Math.floor(MOST_DECODED_BYTES / channels / 2e6);
    throw invalid(field, `This picture is too large. For one of its kind the limit is ${most} megapixels.`);
  }
  const { data, info } = await (wholeBytes > 32 * MEGABYTE ? decodingWhole : reading).add(async () => {
    const picture = sharp(await file.arrayBuffer(), { failOn: "error" }).rotate();
    return encode(picture.resize(edge, edge, { fit: "inside", withoutEnlargement: true }))
      .toBuffer({ resolveWithObject: true })
      .catch(refuse);
  });
  const name = cleanName(file.name).replace(/\.[^.]*$/, info.format === "jpeg" ? ".jpg" : `.${info.format}`);
  return { name, contentType: `image/${info.format}`, bytes: data, digest: digestOf(data) };
}

const asJpeg = (picture: Sharp): Sharp => picture.flatten({ background: "white" }).jpeg({ quality: 85 });

export function checkPhoto(file: File, field: string): Promise<CheckedUpload> {
  return checkPicture(file, field, { accepts: ["jpg", "png"], message: BAD_PHOTO, edge: PHOTO_EDGE, encode: asJpeg });
}

const IMAGE_USES = {
  /** Keeps its transparency. */
  logo: { edge: 480, encode: (picture) => picture.png() },
  /** Link previews do not all read WebP. */
  cover: { edge: 1600, encode: asJpeg },
  figure: { edge: 1600, encode: (picture) => picture.webp({ quality: 88 }) },
  /** A photographed page, whose small print must stay legible. */
  scan: { edge: 3200, encode: asJpeg },
} satisfies Record<string, Pick<PictureRule, "edge" | "encode">>;

export type ImageUse = keyof typeof IMAGE_USES;

export function checkImage(file: File, field: string, use: ImageUse): Promise<CheckedUpload> {
  return checkPicture(file, field, { accepts: ["jpg", "png", "webp"], message: BAD_IMAGE, ...IMAGE_USES[use] });
}
