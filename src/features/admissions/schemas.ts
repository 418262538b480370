import * as z from "zod";
import { MAX_BACKGROUND_ENTRIES, RELOCATE } from "~/features/candidates/labels";
import {
  acceptTerms,
  demographicAnswers,
  educationEntry,
  experienceEntry,
  identity,
} from "~/features/candidates/schemas";
import { inboxItem, inboxQuery } from "~/features/inbox/schemas";
import { SOURCES } from "~/features/site/labels";
import { honeypot, id, oneOf, optionalText } from "~/platform/fields";
import { photoFile, resumeFile } from "~/platform/upload-fields";
import { BOOTCAMPS } from "./labels";

const AT_MOST = `Add at most ${MAX_BACKGROUND_ENTRIES} entries.`;

export const applicationInput = z.object({
  ...identity.shape,
  relocate: oneOf(RELOCATE, "Please tell us whether you would relocate."),
  ...demographicAnswers.shape,
  education: z.array(educationEntry).max(MAX_BACKGROUND_ENTRIES, AT_MOST).default([]),
  experience: z.array(experienceEntry).max(MAX_BACKGROUND_ENTRIES, AT_MOST).default([]),
  hearAbout: oneOf(SOURCES, "Please tell us where you heard about us."),
  resume: resumeFile(),
  photo: photoFile,
  showToEmployers: z.boolean().default(false),
  showToUniversity: z.boolean().default(false),
  acceptTerms,
  /** Made up by the sender. Sending the same one again stores nothing more. */
  submissionKey: id.optional(),
});

export const bootcampApplicationInput = applicationInput
  .omit({ photo: true })
  .extend({ bootCamp: oneOf(BOOTCAMPS, "Please choose your bootcamp.") });

export const APPLICATION_INPUTS = { general: applicationInput, bootcamp: bootcampApplicationInput };

/** Either wizard's. */
export type ApplicationInput = Omit<z.output<typeof applicationInput>, "photo"> & {
  photo?: File;
  bootCamp?: keyof typeof BOOTCAMPS;
};

/** What the applicant said, as stored with the application. */
export type ApplicationAnswers = Pick<
  ApplicationInput,
  | "first"
  | "last"
  | "relocate"
  | "education"
  | "experience"
  | "hearAbout"
  | "showToEmployers"
  | "showToUniversity"
  | "bootCamp"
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

export const waitlistInput = identity.extend(honeypot);

export const reopeningInput = z.object({ course: optionalText() });

export const waitlistQuery = inboxQuery.extend(reopeningInput.shape);

export const waitlistEntry = inboxItem.extend({
  first: z.string(),
  last: z.string(),
  course: z.string(),
  courseName: z.string(),
  mailedAt: z.date().nullable(),
});

export type WaitlistEntry = z.output<typeof waitlistEntry>;
