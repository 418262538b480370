import * as z from "zod";
import { MAX_BACKGROUND_ENTRIES, RELOCATE, tooManyEntries } from "~/features/candidates/labels";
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
import { BOOTCAMPS, JOB_INTENTIONS } from "./labels";

const AT_MOST = tooManyEntries(MAX_BACKGROUND_ENTRIES);

export const applicationInput = z.object({
  ...identity.shape,
  relocate: oneOf(RELOCATE, "Please tell us whether you would relocate."),
  ...demographicAnswers.shape,
  education: z.array(educationEntry).max(MAX_BACKGROUND_ENTRIES, AT_MOST).default([]),
  experience: z.array(experienceEntry).max(MAX_BACKGROUND_ENTRIES, AT_MOST).default([]),
  hearAbout: oneOf(SOURCES, "Please tell us where you heard about us."),
  seeksWork: oneOf(JOB_INTENTIONS, "Please tell us whether you will look for such a job."),
  needsAccommodation: z.boolean().default(false),
  accommodation: optionalText(1000),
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

export const APPLICATION_INPUTS = { standard: applicationInput, bootcamp: bootcampApplicationInput };

/** Either wizard's. */
export type ApplicationInput = Omit<z.output<typeof applicationInput>, "photo"> & {
  photo?: File;
  bootCamp?: keyof typeof BOOTCAMPS;
};

/** What the applicant said, as stored with the application. Demographics and files are kept elsewhere. */
export const applicationAnswers = bootcampApplicationInput
  .omit({ email: true, course: true, resume: true, acceptTerms: true, submissionKey: true })
  .omit({ ethnicity: true, gender: true, veteran: true, disabilities: true })
  .partial({ bootCamp: true });

export type ApplicationAnswers = z.output<typeof applicationAnswers>;

export const applicationToConfirm = z.object({
  first: z.string(),
  last: z.string(),
  email: z.string().nullable().describe("The address that the link was mailed to."),
  course: z.string(),
  courseName: z.string(),
  submittedAt: z.date(),
  confirmed: z.boolean(),
  assessed: z.boolean().describe("They have passed the program's assessment."),
  track: z.enum(["standard", "bootcamp"]),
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
