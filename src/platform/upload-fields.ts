import * as z from "zod";
import { LIMITS, tooLargeMessage } from "./limits";

export const BAD_RESUME = "Please upload a resume in a valid format. We accept PDF, DOC and DOCX.";

export const BAD_PHOTO = "Please upload a Profile Picture in a valid format. Use JPEG, PNG, HEIC or WebP.";

export const BAD_PRESENTATION = "Please upload your presentation as a PDF.";

export const BAD_IMAGE = "Please upload an image in a valid format. Use JPEG, PNG, HEIC or WebP.";

/** Its name says nothing: the server judges its content. */
export function upload(missing: string, maxBytes: number): z.ZodFile {
  return z.file(missing).max(maxBytes, tooLargeMessage(maxBytes));
}

export function resumeFile(missing = "Please upload your resume."): z.ZodFile {
  return upload(missing, LIMITS.documentBytes);
}

export const photoFile = upload("Please upload a Profile Picture.", LIMITS.photoBytes);

export const imageFile = upload("Please choose an image.", LIMITS.photoBytes);

export const presentationFile = upload(BAD_PRESENTATION, LIMITS.documentBytes);
