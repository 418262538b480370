import * as z from "zod";
import { MAX_BACKGROUND_ENTRIES, RELOCATE } from "~/features/candidates/background-labels";
import { formAnswers } from "~/features/candidates/field-schemas";
import { tooManyEntries } from "~/features/candidates/labels";
import type { DemographicAnswers } from "~/features/candidates/schemas";
import {
  acceptTerms,
  demographicInput,
  educationEntry,
  experienceEntry,
  identity,
} from "~/features/candidates/schemas";
import { inboxItem, inboxQuery } from "~/features/inbox/schemas";
import { givenAnswers } from "~/features/school/field-schemas";
import { choiceCode } from "~/platform/choice-fields";
import { phoneNumber, webAddress } from "~/platform/contact-fields";
import { done, honeypot, id, oneOf, optionalText, writtenText } from "~/platform/fields";
import { msg } from "~/platform/macros";
import { photoFile, resumeFile } from "~/platform/upload-fields";
import { saying } from "~/platform/words";
import { JOB_INTENTIONS, MAX_LINKS } from "./form";

const AT_MOST = saying(tooManyEntries(MAX_BACKGROUND_ENTRIES));

/** What the applicant said, as stored with the application. Demographics, sensitive fields, resume and photo are kept elsewhere. */
const said = z.object({
  first: identity.shape.first,
  last: identity.shape.last,
  phone: phoneNumber().optional(),
  location: optionalText(),
  relocate: oneOf(RELOCATE, msg`Please tell us whether you would relocate.`).optional(),
  campusId: id.optional().describe("The campus that they would attend. Without it, any."),
  bootCamp: choiceCode(msg`Please choose your bootcamp.`).optional(),
  education: z.array(educationEntry).max(MAX_BACKGROUND_ENTRIES, AT_MOST).optional(),
  experience: z.array(experienceEntry).max(MAX_BACKGROUND_ENTRIES, AT_MOST).optional(),
  links: z.array(webAddress.optional()).max(MAX_LINKS).optional(),
  hearAbout: choiceCode(msg`Please tell us where you heard about us.`).optional(),
  seeksWork: oneOf(JOB_INTENTIONS, msg`Please tell us whether you will look for such a job.`).optional(),
  needsAccommodation: z.boolean().optional(),
  accommodation: optionalText(1000),
  showToEmployers: z.boolean().optional(),
  showToUniversity: z.boolean().optional(),
});

/** What a form did not ask is left out. */
export type ApplicationAnswers = z.output<typeof said> & {
  /** Its name at the time. */
  campus?: string;
  fields?: Record<string, string[]>;
};

/** Held with an application until it is merged into the record. */
export type HeldAnswers = Partial<DemographicAnswers> & { fields?: Record<string, string[]> };

/** The program's form says which of these are asked, and which are required. */
export const applicationInput = z.object({
  ...identity.shape,
  ...said.shape,
  ...demographicInput.shape,
  resume: resumeFile().optional(),
  photo: photoFile.optional(),
  fields: givenAnswers.default({}),
  acceptTerms,
  formId: id.optional().describe("The version that was filled in. Without it, the latest."),
  draftKey: id.optional().describe("Of a draft, whose files count where none is sent."),
  keptFiles: z.array(z.string()).max(50).optional().describe("The inputs whose files the draft must still have."),
  submissionKey: id.optional().describe("Made up by the sender. Sending the same one again stores nothing more."),
});

export type ApplicationInput = z.output<typeof applicationInput>;

export const received = done.extend({
  next: z.enum(["assessment", "steps", "decision"]),
  stoppedBecause: z.array(z.string()).describe("The school's explanations, if its rules of eligibility stop it."),
});

export type Received = z.output<typeof received>;

export const wizardForm = applicationInput.extend({ fields: formAnswers });

export const applicationToConfirm = z.object({
  first: z.string(),
  last: z.string(),
  email: z.string().nullable().describe("The address that the link was mailed to."),
  course: z.string(),
  courseName: writtenText,
  submittedAt: z.date(),
  confirmed: z.boolean(),
  assessed: z.boolean().describe("They have passed the program's assessment."),
  track: z.enum(["standard", "bootcamp"]),
  hasAssessment: z.boolean().describe("It is the next step."),
  hasSteps: z.boolean().describe("Beyond the form and the assessment."),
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
