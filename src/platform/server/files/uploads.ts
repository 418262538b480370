import { createHash } from "node:crypto";
import { ORPCError } from "@orpc/server";
import { fileTypeFromBuffer } from "file-type";
import PQueue from "p-queue";
import sharp, { type Sharp } from "sharp";
import { LIMITS, MEGABYTE } from "~/platform/limits";
import { t } from "~/platform/macros";
import { invalid } from "~/platform/server/errors";
import { runHelper } from "~/platform/server/sandbox/helper-process";
import { BAD_IMAGE, BAD_PHOTO } from "~/platform/upload-fields";
import type { Words } from "~/platform/words";
import { openArchive } from "./archive";
import type { Upload } from "./stored-files";

/** The digest tells a repeat from another file. */
export type CheckedUpload = Upload & { digest: string };

const digestOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("base64url");

const PHOTO_EDGE = 800;

const DOCUMENT_TYPES = {
  pdf: "application/pdf",
  doc: "application/msword",
  docx: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
};

type DocumentType = keyof typeof DOCUMENT_TYPES;

const PICTURE_TYPES = ["jpg", "png", "webp", "heic"];

/** With the ending of what it holds, so that a download opens in the right program. */
function nameFor({ name }: File, type: string): string {
  const clean = [...name.replace(/[\p{Cc}\p{Surrogate}/\\]/gu, "_")].slice(-195).join("");
  return clean.toLowerCase().endsWith(`.${type}`) ? clean : `${clean.replace(/\.[a-z]{2,5}$/i, "") || "file"}.${type}`;
}

/** Only so many files are in memory at once, however many arrive. */
const reading = new PQueue({ concurrency: 2 });

/** A progressive or interlaced picture is held whole while it is decoded, so the large ones take turns. */
const decodingWhole = new PQueue({ concurrency: 1 });

/** What 60 megapixels take in three colors. */
const MOST_DECODED_BYTES = LIMITS.photoPixels * 6;

// The cache would keep each decoded picture.
sharp.cache(false);

async function readUpload(file: Blob): Promise<{ bytes: Buffer; detected: string | undefined }> {
  const bytes = Buffer.from(await file.arrayBuffer());
  // A truncated archive makes the detector throw; it counts as unrecognised.
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  return { bytes, detected: type?.ext };
}

export async function isPicture(file: File): Promise<boolean> {
  return PICTURE_TYPES.includes((await readUpload(file.slice(0, 4096))).detected ?? "");
}

function documentTypeOf(bytes: Buffer, detected: string | undefined): string | undefined {
  // Old Excel files, and Word files with a password, come in the same container.
  if (detected === "cfb") return bytes.includes("WordDocument", 0, "utf16le") ? "doc" : undefined;
  // PDF readers look for its mark in the first kilobyte.
  return detected !== "docx" && detected !== "zip" && bytes.subarray(0, 1029).includes("%PDF-") ? "pdf" : detected;
}

/** Judged by content. Its name, and the type that the browser declares, are unreliable. */
export function checkDocument(
  file: File,
  field: string,
  message: Words,
  accepts: DocumentType[] = ["pdf", "doc", "docx"],
): Promise<CheckedUpload> {
  return reading.add(async () => {
    const { bytes, detected } = await readUpload(file);
    const type = accepts.find((accepted) => accepted === documentTypeOf(bytes, detected));
    if (!type) throw invalid(field, message);
    if (type === "docx") {
      await openArchive(bytes, field).catch((error: unknown) => {
        throw error instanceof ORPCError ? error : invalid(field, message);
      });
    }
    return { name: nameFor(file, type), contentType: DOCUMENT_TYPES[type], bytes: file, digest: digestOf(bytes) };
  });
}

interface PictureRule {
  message: Words;
  edge: number;
  encode(picture: Sharp): Sharp;
}

const tooManyPixels = (field: string): Error =>
  invalid(field, t`This picture is too large. The limit is ${LIMITS.photoPixels / 1e6} megapixels.`);

/** sharp cannot decode what iPhones write. */
function heicAsPng(file: File, field: string, { message, edge }: PictureRule): Promise<Blob> {
  return decodingWhole.add(async () => {
    const { succeeded, stdout, stderr } = await runHelper({
      ...{ script: "heic.js", args: [String(edge), String(LIMITS.photoPixels)], cpuSeconds: 60 },
      ...{ files: [new Uint8Array(await file.arrayBuffer())], maxOutputBytes: 64 * MEGABYTE },
    });
    if (!succeeded)
      throw stderr.includes(/* @english */ "RangeError: Too many pixels")
        ? tooManyPixels(field)
        : invalid(field, message);
    return new Blob([new Uint8Array(stdout)]);
  });
}

/** Turned upright, scaled down and encoded afresh, which drops location and camera metadata. */
async function checkPicture(file: File, field: string, rule: PictureRule): Promise<CheckedUpload> {
  const { message, edge, encode } = rule;
  const source =
    (await readUpload(file.slice(0, 4096))).detected === "heic" ? await heicAsPng(file, field, rule) : file;
  const refuse = (): never => {
    throw invalid(field, message);
  };
  const { width, height, channels, isProgressive, format } = await reading.add(async () => {
    const { bytes, detected = "" } = await readUpload(source);
    return PICTURE_TYPES.includes(detected)
      ? sharp(bytes, { limitInputPixels: false }).metadata().catch(refuse)
      : refuse();
  });
  if (width * height > LIMITS.photoPixels) throw tooManyPixels(field);
  const wholeBytes = isProgressive || format === "webp" ? width * height * channels * 2 : 0;
  if (isProgressive && wholeBytes > MOST_DECODED_BYTES) {
    const most = Math.floor(MOST_DECODED_BYTES / channels / 2e6);
    throw invalid(field, t`This picture is too large. For one of its kind the limit is ${most} megapixels.`);
  }
  const { data, info } = await (wholeBytes > 32 * MEGABYTE ? decodingWhole : reading).add(async () => {
    const picture = sharp(await source.arrayBuffer(), { failOn: "error" }).rotate();
    return encode(picture.resize(edge, edge, { fit: "inside", withoutEnlargement: true }))
      .toBuffer({ resolveWithObject: true })
      .catch(refuse);
  });
  const name = nameFor(file, info.format === "jpeg" ? "jpg" : info.format);
  return { name, contentType: `image/${info.format}`, bytes: data, digest: digestOf(data) };
}

const asJpeg = (picture: Sharp): Sharp => picture.flatten({ background: "white" }).jpeg({ quality: 85 });

export function checkPhoto(file: File, field: string): Promise<CheckedUpload> {
  return checkPicture(file, field, { message: BAD_PHOTO, edge: PHOTO_EDGE, encode: asJpeg });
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

/** A document, or a photograph of one. */
export async function checkPaper(file: File, field: string, message: Words): Promise<CheckedUpload> {
  return (await isPicture(file)) ? checkImage(file, field, "scan") : checkDocument(file, field, message);
}

export function checkImage(file: File, field: string, use: ImageUse): Promise<CheckedUpload> {
  return checkPicture(file, field, { message: BAD_IMAGE, ...IMAGE_USES[use] });
}
