import { z } from "zod";
import { jobInput, placement } from "~/features/placements/job-schemas";
import { payInput } from "~/features/placements/pay";
import { byId, byToken, calendarDate, emailAddress, id, requiredText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { msg } from "~/platform/macros";
import { upload } from "~/platform/upload-fields";
import { saying } from "~/platform/words";
import { funderFilters } from "./report-schemas";

export const BAD_STUB = msg`Please add a photo or a PDF of a pay stub.`;

export const askingInput = funderFilters.extend({
  by: z.enum(["mail", "text"]).default("mail").describe("Those who have not agreed to texts get a mail."),
});

export const quarterInput = byId.extend({ quarter: calendarDate("Please give a day of the quarter.") });

export const workQuestion = z.object({
  first: z.string(),
  next: z
    .discriminatedUnion("about", [
      z.object({ about: z.literal("quarter"), id, from: z.string(), to: z.string() }),
      z.object({ about: z.literal("job"), id, employerName: z.string(), hasPay: z.boolean() }),
    ])
    .nullable()
    .describe("Null when nothing is left to answer."),
});

export type WorkQuestion = z.output<typeof workQuestion>;

const answering = byToken.extend({ questionId: id });

const lastDay = calendarDate(msg`Please enter your last day there.`).optional();

const aboutJob = answering.extend({ ...payInput.shape, lastDay });

export const workAnswer = z.discriminatedUnion(
  "answer",
  [
    answering.extend({ answer: z.literal("no_work") }),
    answering.extend({ answer: z.literal("worked"), ...jobInput.shape, lastDay }),
    aboutJob.extend({ answer: z.literal("stub"), file: upload(BAD_STUB, LIMITS.documentBytes) }),
    aboutJob.extend({
      answer: z.literal("employer"),
      employerEmail: emailAddress(),
      agrees: z.literal(true, saying(msg`We write to them only if you agree.`)),
    }),
    aboutJob.extend({ answer: z.literal("no_proof") }),
  ],
  saying(msg`Please choose an answer.`),
);

export type WorkAnswer = z.output<typeof workAnswer>;

export const jobToConfirm = z.object({
  name: z.string(),
  employerName: z.string(),
  role: z.string(),
  startsOn: z.string(),
  endedOn: z.string().nullable(),
  answered: z.boolean(),
});

export type JobToConfirm = z.output<typeof jobToConfirm>;

export const employersWord = byToken.extend({
  verdict: z.enum(["confirmed", "denied"], saying(msg`Please choose an answer.`)),
  signedBy: requiredText(msg`Please enter your name and job title.`),
});

export const proof = z.object({
  id,
  candidate: z.object({ id, name: z.string() }),
  job: placement,
  fileUrl: z.string().nullable(),
  employerEmail: z.string().nullable(),
  verdict: z.enum(["confirmed", "denied"]).nullable(),
  signedBy: z.string().nullable(),
});

export type Proof = z.output<typeof proof>;

export const workGaps = z.object({
  items: z.array(z.object({ id, quarter: z.string().nullable(), placementId: id.nullable(), sends: z.int() })),
});

export type WorkGaps = z.output<typeof workGaps>;
