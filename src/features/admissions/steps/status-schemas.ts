import { z } from "zod";
import { byToken, id, oneOf, optionalText, writtenText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { msg } from "~/platform/macros";
import { upload } from "~/platform/upload-fields";
import { STEP_KINDS } from "./kinds";

const askedDocument = z.object({
  itemId: z.string(),
  label: writtenText,
  state: z.enum(["missing", "sent", "accepted", "returned"]),
  name: z.string().nullable(),
  reason: z.string().nullable(),
});

export const applicantStatus = z.object({
  first: z.string(),
  courseName: writtenText,
  state: z.enum([
    "underway",
    "stopped",
    "failed",
    "held",
    "reserved",
    "offered",
    "admitted",
    "rejected",
    "declined",
    "lapsed",
  ]),
  unconfirmed: z.boolean().describe("The application has yet to be confirmed, which comes before any step."),
  steps: z.array(z.object({ id: z.string(), title: z.string(), progress: z.enum(["done", "current", "ahead"]) })),
  current: z
    .object({
      kind: oneOf(STEP_KINDS),
      title: z.string(),
      instructions: writtenText.optional(),
      theirTurn: z.boolean(),
      /** Of the page for a form or an assessment. */
      path: z.string().nullable(),
      documents: z.array(askedDocument),
    })
    .nullable(),
  explanations: z.array(z.string()).describe("Of the rules that have stopped it."),
  cohort: z.object({ name: writtenText, startsOn: z.string(), endsOn: z.string() }).nullable(),
  offer: z
    .object({
      lastDay: z.string().nullable(),
      agreement: z.string().nullable(),
      digest: z.string(),
      deposit: z.object({ amountCents: z.int(), purchaseId: z.string() }).nullable().describe("To pay first."),
    })
    .nullable()
    .describe("While it is open."),
  hasSigned: z.boolean(),
  mayDecline: z.boolean(),
});

export type ApplicantStatus = z.output<typeof applicantStatus>;

export const documentInput = byToken.extend({
  itemId: z.string().max(40),
  file: upload(msg`Please upload a file.`, LIMITS.documentBytes),
});

export const acceptanceInput = byToken.extend({
  digest: z
    .string()
    .max(100)
    .optional()
    .describe("Of the offer as it was read. One that has changed since is then refused."),
  signedName: optionalText(250).describe("Their full name, typed. An agreement needs it."),
});

export const ownApplication = z.object({ id, courseName: writtenText, theirTurn: z.boolean() });

export type OwnApplication = z.output<typeof ownApplication>;
