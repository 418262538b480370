import * as z from "zod";
import { MAX_BACKGROUND_ENTRIES, RELOCATE, SOURCES } from "~/features/candidates/labels";
import {
  acceptTerms,
  demographicAnswers,
  educationEntry,
  experienceEntry,
  identity,
} from "~/features/candidates/schemas";
import { id, oneOf } from "~/platform/fields";
import { LIMITS, tooLargeMessage } from "~/platform/limits";

export const BAD_RESUME = "Please upload a resume in a valid format. We accept PDF, DOC and DOCX.";

export const BAD_PHOTO = "Please upload a Profile Picture in a valid format. Use JPEG or PNG.";

function upload(missing: string, endings: RegExp, badFormat: string, maxBytes: number): z.ZodFile {
  return z
    .file(missing)
    .refine((file) => endings.test(file.name), badFormat)
    .max(maxBytes, tooLargeMessage(maxBytes));
}

const AT_MOST = `Add at most ${MAX_BACKGROUND_ENTRIES} entries.`;

export const applicationInput = z.object({
  ...identity.shape,
  relocate: oneOf(RELOCATE, "Please tell us whether you would relocate."),
  ...demographicAnswers.shape,
  education: z.array(educationEntry).max(MAX_BACKGROUND_ENTRIES, AT_MOST).default([]),
  experience: z.array(experienceEntry).max(MAX_BACKGROUND_ENTRIES, AT_MOST).default([]),
  hearAbout: oneOf(SOURCES, "Please tell us where you heard about us."),
  resume: upload("Please upload your resume.", /\.(pdf|docx?)$/i, BAD_RESUME, LIMITS.documentBytes),
  photo: upload("Please upload a Profile Picture.", /\.(jpe?g|png)$/i, BAD_PHOTO, LIMITS.photoBytes),
  showToEmployers: z.boolean().default(false),
  showToUniversity: z.boolean().default(false),
  acceptTerms,
  /** Made up by the sender. Sending the same one again stores nothing more. */
  submissionKey: id.optional(),
});

type ApplicationInput = z.output<typeof applicationInput>;

/** What the applicant said, as stored with the application. */
export type ApplicationAnswers = Pick<
  ApplicationInput,
  "first" | "last" | "relocate" | "education" | "experience" | "hearAbout" | "showToEmployers" | "showToUniversity"
>;

export const applicationToConfirm = z.object({
  first: z.string(),
  last: z.string(),
  course: z.string(),
  courseName: z.string(),
  submittedAt: z.date(),
  confirmed: z.boolean(),
});

export type ApplicationToConfirm = z.output<typeof applicationToConfirm>;

export const admissionInput = z.object({ id, cohortId: z.uuid("Please choose a cohort.") });
