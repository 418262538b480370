import * as z from "zod";
import { LIMITS, tooLargeMessage } from "./limits";

export const BAD_RESUME = "Please upload a resume in a valid format. We accept PDF, DOC and DOCX.";

export const BAD_PHOTO = "Please upload a Profile Picture in a valid format. Use JPEG or PNG.";

export const BAD_PRESENTATION = "Please upload your presentation as a PDF.";

export const BAD_IMAGE = "Please upload an image in a valid format. Use JPEG, PNG or WebP.";

export function upload(missing: string, endings: RegExp, badFormat: string, maxBytes: number): z.ZodFile {
  return z
    .file(missing)
    .refine((file) => endings.test(file.name), badFormat)
    .max(maxBytes, tooLargeMessage(maxBytes));
}

export function resumeFile(missing = "Please upload your resume."): z.ZodFile {
  return upload(missing, /\.(pdf|docx?)$/i, BAD_RESUME, LIMITS.documentBytes);
}

export const photoFile = upload("Please upload a Profile Picture.", /\.(jpe?g|png)$/i, BAD_PHOTO, LIMITS.photoBytes);

export const imageFile = upload("Please choose an image.", /\.(jpe?g|png|webp)$/i, BAD_IMAGE, LIMITS.photoBytes);

export const presentationFile = upload(BAD_PRESENTATION, /\.pdf$/i, BAD_PRESENTATION, LIMITS.documentBytes);
