import * as z from "zod";
import { MAX_BACKGROUND_ENTRIES, RELOCATE } from "~/features/candidates/background-labels";
import { CANDIDATE_ROLES, MAX_ENTRIES_HELD, tooManyEntries } from "~/features/candidates/labels";
import { demographicInput, experienceEntry, identity } from "~/features/candidates/schemas";
import { STAGES } from "~/features/candidates/stages";
import { candidateSummary } from "~/features/candidates/views";
import { choiceCode } from "~/platform/choice-fields";
import { phoneNumber } from "~/platform/contact-fields";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { calendarDate, id, oneOf, optionalText, outsideId, requiredText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { listQuery } from "~/platform/lists";
import { LANGUAGE_TAG } from "~/platform/speech";
import { photoFile, resumeFile } from "~/platform/upload-fields";
import { saying } from "~/platform/words";
import { BULK_ACTIONS } from "./labels";

const anyDate = calendarDate("Please enter a valid date, or leave it empty.").optional();

/** The school may know no more than the name. */
const knownEducation = z
  .object({
    institution: requiredText("Please enter the school or university."),
    degreeLevel: choiceCode().optional(),
    degree: optionalText(),
    start: anyDate,
    end: anyDate,
  })
  .refine(({ start, end }) => !start || !end || start <= end, {
    path: ["end"],
    message: "The end must not be before the start.",
  });

const TOO_MANY_ENTRIES = saying(tooManyEntries(MAX_BACKGROUND_ENTRIES));

const details = z.object({
  ...identity.shape,
  role: oneOf(CANDIDATE_ROLES).default("PT"),
  phone: phoneNumber().optional(),
  location: optionalText(),
  relocate: oneOf(RELOCATE).optional(),
  skills: optionalText(2000).describe("Separated by commas."),
  universityId: id.optional(),
  showToEmployers: z.boolean().default(false),
  showToUniversity: z.boolean().default(false),
  education: z.array(knownEducation).max(MAX_ENTRIES_HELD, TOO_MANY_ENTRIES).default([]),
  experience: z.array(experienceEntry).max(MAX_ENTRIES_HELD, TOO_MANY_ENTRIES).default([]),
});

/** What the form shows of a record, and sends back. */
export type Details = z.output<typeof details>;

export const recordInput = details.extend({
  ...demographicInput.shape,
  resume: resumeFile().optional(),
  photo: photoFile.optional(),
  invite: z.boolean().default(false).describe("Mail the invitation to a student account."),
});

export type RecordInput = z.output<typeof recordInput>;

export const editInput = recordInput.extend({
  id,
  version: z.string().max(1000).describe("As read with the record. Only what differs from that reading is saved."),
  overwrite: EDIT_FIELDS.overwrite,
  removeResume: z.boolean().default(false),
  removePhoto: z.boolean().default(false),
  clearPassword: z.boolean().default(false).describe("With a new address: somebody else may have set the password."),
});

const text = z.string();

/** The same fields without their checks, which an imported value need not pass. */
const storedDetails = details.extend({
  ...{
    first: text,
    last: text,
    email: text,
    phone: text.optional(),
    location: text.optional(),
    skills: text.optional(),
  },
  education: z.array(
    z.object({
      ...knownEducation.shape,
      institution: text,
      degree: text.optional(),
      start: text.optional(),
      end: text.optional(),
    }),
  ),
  experience: z.array(
    z.object({
      title: text,
      company: text,
      accomplishments: z.array(text.optional()),
      start: text,
      end: text.optional(),
    }),
  ),
});

const download = z.object({ url: z.string(), name: z.string() });

export const editableRecord = z.object({
  id,
  version: z.string(),
  details: storedDetails,
  account: z.enum(["none", "invited", "active"]),
  refusals: z
    .object({ role: text, showToEmployers: text, showToUniversity: text })
    .partial()
    .describe("Why the role cannot become CAS, or a consent cannot be recorded."),
  hasDemographics: z.boolean(),
  photoUrl: z.string().nullable(),
  resume: download.nullable(),
  /** From earlier applications and merged records. */
  otherFiles: z.array(download),
});

export type EditableRecord = z.output<typeof editableRecord>;

export const bulkInput = z.object({
  action: oneOf(BULK_ACTIONS),
  ids: z.array(id).min(1, "Select somebody first.").max(LIMITS.pageSize, `Select at most ${LIMITS.pageSize} people.`),
  cohortId: id.optional(),
  ownerId: id.optional().describe("Without it, the action `owner` leaves them without one."),
  universityId: z.union([id, z.literal("suggested")]).optional(),
});

export type BulkInput = z.output<typeof bulkInput>;

export const bulkResults = z.object({
  action: oneOf(BULK_ACTIONS),
  results: z.array(z.object({ id, name: z.string(), done: z.boolean(), note: z.string().optional() })),
});

export type BulkResults = z.output<typeof bulkResults>;

/** A list of suggestions, for everybody or for one person. */
export const suggestionQuery = listQuery.extend({ candidateId: id.optional() });

export const universitySuggestion = z.object({
  id,
  first: z.string(),
  last: z.string(),
  email: z.string().nullable(),
  institution: z.string(),
  universityId: id,
  university: z.string(),
  exact: z.boolean(),
  consented: z.boolean(),
});

export type UniversitySuggestion = z.output<typeof universitySuggestion>;

export const likelyDuplicate = z.object({
  id: z.string(),
  older: candidateSummary,
  newer: candidateSummary,
  sameName: z.boolean(),
  samePhone: z.boolean(),
});

export type LikelyDuplicate = z.output<typeof likelyDuplicate>;

/** `id` is the record that stays. */
export const pairInput = z.object({ id, otherId: id });

export const mergeInput = pairInput.extend({ version: z.string().max(100).describe("From the preview.") });

const recordFacts = z.object({ id, name: z.string(), email: z.string(), facts: z.record(z.string(), z.string()) });

export type RecordFacts = z.output<typeof recordFacts>;

export const mergePreview = z.object({
  kept: recordFacts,
  other: recordFacts,
  /** With any of these there is no result, and no merge. */
  obstacles: z.array(z.string()),
  result: recordFacts.nullable(),
  moves: z.array(z.object({ label: z.string(), count: z.int() })),
  /** How each conflict is settled. */
  notes: z.array(z.string()),
  version: z.string(),
});

export type MergePreview = z.output<typeof mergePreview>;

export const detailsEdit = z.object({
  ...EDIT_FIELDS,
  id,
  ...identity.pick({ first: true, last: true, email: true }).partial().shape,
  phone: phoneNumber().nullish(),
  location: optionalText().nullable(),
  externalId: outsideId,
  language: z.string().regex(LANGUAGE_TAG, "Give a language's tag, such as es.").nullish(),
});

export const recordSummary = z.object({
  id,
  first: text,
  last: text,
  email: text,
  phone: text.nullable(),
  location: text.nullable(),
  language: text.nullable(),
  externalId: text.nullable(),
  photoUrl: text.nullable(),
  stage: oneOf(STAGES),
  courseName: text,
  cohort: z.object({ id, name: text }).nullable(),
  owner: z.object({ id, name: text }).nullable(),
  hasPayments: z.boolean(),
  hasPassword: z.boolean(),
  mayChangeAddress: z.boolean(),
  flags: z.array(z.object({ label: text, urgent: z.boolean() })),
  nextStep: z.object({ text, action: z.object({ label: text, to: text }).optional() }),
});

export type RecordSummary = z.output<typeof recordSummary>;

export const newRecordInput = recordInput.extend({ externalId: outsideId });
