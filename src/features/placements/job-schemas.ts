import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { byId, byToken, calendarDate, id, oneOf, optionalText, requiredText, writtenText } from "~/platform/fields";
import { msg } from "~/platform/macros";
import { saying } from "~/platform/words";
import {
  EMPLOYMENT_TYPES,
  FOLLOW_UP_ANSWERS,
  FOLLOW_UP_DAYS,
  PLACEMENT_ENDINGS,
  PLACEMENT_SOURCES,
  WITHOUT_JOB,
} from "./labels";
import { pay, payInput } from "./pay";

export const jobInput = z.object({
  employerName: requiredText(msg`Please enter the employer.`),
  role: requiredText(msg`Please enter the job title.`),
  employmentType: oneOf(EMPLOYMENT_TYPES, msg`Please choose an employment type.`),
  inField: z.enum(["yes", "no"], saying(msg`Please say whether the job is in the field.`)),
  startsOn: calendarDate(msg`Please enter the start date.`),
  ...payInput.shape,
});

export type JobInput = z.output<typeof jobInput>;

const evidence = optionalText(1000).describe("How the school knows, such as an offer letter that it has seen.");

export const placementInput = byId.extend({ ...jobInput.shape, evidence });

export const correctionInput = z.object({ ...EDIT_FIELDS, placementId: id, ...jobInput.shape, evidence });

export const byPlacement = z.object({ placementId: id });

export const jobEndInput = byPlacement.extend({
  ending: oneOf(PLACEMENT_ENDINGS, "Please say what happened."),
  endedOn: calendarDate("Please enter the date."),
  reason: requiredText("Please give the reason.", 1000),
});

export const placement = z.object({
  id,
  source: oneOf(PLACEMENT_SOURCES),
  employerName: z.string().nullable(),
  role: z.string(),
  employmentType: oneOf(EMPLOYMENT_TYPES),
  inField: z.boolean(),
  startsOn: z.string(),
  ...pay.shape,
  evidence: z.string().nullable(),
  recordedAt: z.date(),
  ending: oneOf(PLACEMENT_ENDINGS).nullable(),
  endedOn: z.string().nullable(),
  endReason: z.string().nullable(),
});

export type Placement = z.output<typeof placement>;

const day = z
  .int()
  .refine((given) => FOLLOW_UP_DAYS.some((known) => known === given), "Use 90, 180 or 365.")
  .describe("90, 180 or 365.");

export const followUpRecord = z.object({
  day: z.int(),
  sentAt: z.date().nullable(),
  answer: oneOf(FOLLOW_UP_ANSWERS).nullable(),
  answeredAt: z.date().nullable(),
  source: oneOf(PLACEMENT_SOURCES).nullable(),
});

export type FollowUpRecord = z.output<typeof followUpRecord>;

export const employment = z.object({
  jobs: z.array(placement),
  /** Those that have come due. Only the latest of a cohort can be mailed, since it asks about the present. */
  followUps: z.array(followUpRecord.extend({ cohortId: id, cohort: z.string(), canSend: z.boolean() })),
});

export type Employment = z.output<typeof employment>;

export const byFollowUp = byId.extend({ cohortId: id, day });

export const notedAnswerInput = byFollowUp.extend({ answer: oneOf(WITHOUT_JOB, "Please choose what they said.") });

export const followUpSwitch = z.object({ enabled: z.boolean().default(false) });

export const followUpQuestion = z.object({
  first: z.string(),
  courseName: writtenText,
  answered: z.boolean(),
  knownJob: z.object({ employerName: z.string(), role: z.string(), hasPay: z.boolean() }).nullable(),
});

export type FollowUpQuestion = z.output<typeof followUpQuestion>;

const SITUATION = msg`Please choose what describes you best.`;

const leaving = byToken.extend({
  leftOn: calendarDate("Please enter your last day there.").optional().describe("The last day in the job on record."),
  neverStarted: z.boolean().default(false).describe("The job on record never started."),
});

export const followUpReply = z.discriminatedUnion(
  "situation",
  [
    byToken.extend({ situation: z.literal("same_job"), ...payInput.shape }),
    leaving.extend({ situation: z.literal("new_job"), ...jobInput.shape }),
    leaving.extend({ situation: z.literal("seeking") }),
    leaving.extend({ situation: z.literal("not_seeking") }),
  ],
  saying(SITUATION),
);

export type FollowUpReply = z.output<typeof followUpReply>;

export const followUpReceipt = z.object({
  recorded: z.boolean().describe("False when it had been answered before. Then nothing was changed."),
});
