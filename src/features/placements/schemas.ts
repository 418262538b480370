import * as z from "zod";
import { SIDES } from "~/features/interviews/labels";
import { byId, calendarDate, id, oneOf, optionalText, requiredText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { listQuery, syncedListQuery } from "~/platform/lists";
import { msg } from "~/platform/macros";
import { upload } from "~/platform/upload-fields";
import { DOCUMENT_STATES, EMPLOYMENT_TYPES, OFFER_STATES, PIPELINE_STEPS, PLACEMENT_ENDINGS } from "./labels";
import { pay, payInput } from "./pay";

const candidateId = z.uuid("Please choose a candidate.");

const candidate = z.object({ id, name: z.string() });

const requirement = z.object({ id, position: z.string(), location: z.string() });

const position = requirement.extend({ openings: z.int(), filled: z.int() });

export const handoverQuery = listQuery.extend({
  needs: z
    .enum(["offer", "documents"])
    .optional()
    .describe("Those still without an offer, or those whom the caller may send documents."),
});

/** Somebody whom the company has accepted. `id` is the candidate's. */
export const handover = candidate.extend({
  role: z.string(),
  requirementId: id.nullable(),
  handedTo: z.string(),
  acceptedAt: z.date(),
});

export type Handover = z.output<typeof handover>;

export const byCandidate = z.object({ candidateId });

export const offerOptions = z.object({ handover, requirements: z.array(position), today: z.string() });

export type OfferOptions = z.output<typeof offerOptions>;

export const jobOfferInput = z
  .object({
    candidateId,
    role: requiredText("Please enter the role."),
    employmentType: oneOf(EMPLOYMENT_TYPES, "Please choose an employment type."),
    ...payInput.shape,
    startsOn: calendarDate("Please enter the start date."),
    expiresOn: calendarDate("Please enter the last day to answer."),
    requirementId: id.optional(),
    note: optionalText(2000),
  })
  .refine(({ startsOn, expiresOn }) => expiresOn <= startsOn, {
    path: ["expiresOn"],
    message: "The answer must be due by the start date.",
  });

export const offer = z.object({
  id,
  state: oneOf(OFFER_STATES),
  candidate,
  company: z.string(),
  requirement: requirement.nullable(),
  role: z.string(),
  employmentType: oneOf(EMPLOYMENT_TYPES),
  ...pay.shape,
  startsOn: z.string(),
  expiresOn: z.string().nullable(),
  note: z.string().nullable(),
  madeAt: z.date(),
  acceptedAt: z.date().nullable(),
  endedOn: z.string().nullable(),
  endedBy: oneOf(SIDES).nullable(),
  endReason: z.string().nullable(),
  can: z.object({
    accept: z.boolean(),
    decline: z.boolean(),
    withdraw: z.boolean(),
    end: z.boolean(),
    reinstate: z.boolean(),
    offerAgain: z.boolean(),
  }),
});

export type Offer = z.output<typeof offer>;

export const offerQuery = syncedListQuery.extend({ state: oneOf(OFFER_STATES).optional(), candidateId: id.optional() });

export const closingInput = byId.extend({ reason: optionalText(1000).describe("The other side reads it.") });

export const placementEndInput = byId.extend({
  ending: oneOf(PLACEMENT_ENDINGS, "Please say what happened."),
  endedOn: calendarDate("Please enter the date."),
  reason: requiredText("Please give the reason.", 1000).describe("The candidate, the company and the school read it."),
});

export const BAD_DOCUMENT = msg`Please upload a document in a valid format. We accept PDF, DOC, DOCX, JPEG, PNG, HEIC and WebP.`;

const sending = {
  file: upload(msg`Please choose a document.`, LIMITS.documentBytes),
  submissionKey: id.optional().describe("A repeat with the same key changes nothing."),
};

export const documentInput = z.object({
  candidateId,
  ...sending,
  note: optionalText(1000),
  needsSignature: z.boolean().default(false),
});

export const signedCopyInput = byId.extend(sending);

const sentFile = z.object({ id, name: z.string(), sentAt: z.date() });

export const hiringDocument = sentFile.extend({
  state: oneOf(DOCUMENT_STATES),
  candidate,
  company: z.string(),
  note: z.string().nullable(),
  /** Oldest first. */
  copies: z.array(sentFile),
});

export type HiringDocument = z.output<typeof hiringDocument>;

export const documentQuery = listQuery.extend({ state: oneOf(DOCUMENT_STATES).optional(), candidateId: id.optional() });

const pipeline = z.object({
  /** Null for those who were invited without one. */
  requirement: position.nullable(),
  steps: z.array(z.object({ step: oneOf(PIPELINE_STEPS), count: z.int(), names: z.array(z.string()) })),
});

export type Pipeline = z.output<typeof pipeline>;

export const pipelines = z.object({ items: z.array(pipeline) });
