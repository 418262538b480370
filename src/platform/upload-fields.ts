import * as z from "zod";
import { msg } from "~/platform/macros";
import { LIMITS, tooLargeMessage } from "./limits";
import type { Words } from "./words";
import { saying } from "./words";

export const BAD_RESUME = msg`Please upload a resume in a valid format. We accept PDF, DOC and DOCX.`;

export const BAD_PHOTO = msg`Please upload a Profile Picture in a valid format. Use JPEG, PNG, HEIC or WebP.`;

export const BAD_PRESENTATION = msg`Please upload your presentation as a PDF.`;

export const BAD_IMAGE = msg`Please upload an image in a valid format. Use JPEG, PNG, HEIC or WebP.`;

/** Its name says nothing: the server judges its content. */
export function upload(missing: Words, maxBytes: number): z.ZodFile {
  return z.file(saying(missing)).max(maxBytes, { error: () => tooLargeMessage(maxBytes) });
}

export function resumeFile(missing: Words = msg`Please upload your resume.`): z.ZodFile {
  return upload(missing, LIMITS.documentBytes);
}

export const photoFile = upload(msg`Please upload a Profile Picture.`, LIMITS.photoBytes);

export const imageFile = upload("Please choose an image.", LIMITS.photoBytes);

export const presentationFile = upload(BAD_PRESENTATION, LIMITS.documentBytes);
