import { extname } from "node:path";
import { fileTypeFromBuffer } from "file-type";
import sharp from "sharp";
import { LIMITS } from "~/platform/limits";
import { invalid } from "~/platform/server/errors";
import type { Upload } from "./stored-files";

const PHOTO_EDGE = 800;

const DOCUMENT_TYPES: Record<string, { detected: string; contentType: string }> = {
  ".pdf": { detected: "pdf", contentType: "application/pdf" },
  ".doc": { detected: "cfb", contentType: "application/msword" },
  ".docx": { detected: "docx", contentType: "application/vnd.openxmlformats-officedocument.wordprocessingml.document" },
};

function cleanName(name: string): string {
  return [...name.replace(/[\p{Cc}\p{Surrogate}/\\]/gu, "_")].slice(-200).join("");
}

async function readUpload(file: File): Promise<{ bytes: Uint8Array; detected: string | undefined }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // A truncated archive makes the detector throw; it is as unrecognised as any other.
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  return { bytes, detected: type?.ext };
}

/** Judged by ending and content. The type that the browser declares is unreliable, and ignored. */
export async function checkDocument(file: File, field: string, message: string): Promise<Upload> {
  const expected = DOCUMENT_TYPES[extname(file.name).toLowerCase()];
  const { bytes, detected } = await readUpload(file);
  if (!expected || detected !== expected.detected) throw invalid(field, message);
  return { name: cleanName(file.name), contentType: expected.contentType, bytes };
}

/** Turned upright, scaled down and encoded afresh, which drops location and camera metadata. */
export async function checkPhoto(file: File, field: string, message: string): Promise<Upload> {
  const { bytes, detected } = await readUpload(file);
  const refuse = (): never => {
    throw invalid(field, message);
  };
  if (detected !== "jpg" && detected !== "png") refuse();
  const { width, height } = await sharp(bytes, { limitInputPixels: false }).metadata().catch(refuse);
  if (width * height > LIMITS.photoPixels) {
    throw invalid(field, `This picture is too large. The limit is ${LIMITS.photoPixels / 1e6} megapixels.`);
  }
  const encoded = await sharp(bytes, { failOn: "error" })
    .rotate()
    .resize(PHOTO_EDGE, PHOTO_EDGE, { fit: "inside", withoutEnlargement: true })
    .flatten({ background: "white" })
    .jpeg({ quality: 85 })
    .toBuffer()
    .catch(refuse);
  return { name: cleanName(file.name).replace(/\.[^.]*$/, ".jpg"), contentType: "image/jpeg", bytes: encoded };
}
