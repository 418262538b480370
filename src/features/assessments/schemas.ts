import * as z from "zod";
import { acceptTerms, identity } from "~/features/candidates/schemas";
import { id } from "~/platform/fields";

const track = z.enum(["standard", "bootcamp"], 'The track is "standard" or "bootcamp".');

export type Track = z.output<typeof track>;

export const byTrack = z.object({ track });

export const attemptInput = identity.extend({ track, acceptTerms });

export const answerInput = z.object({
  id,
  questionId: id,
  optionId: z.uuid("Please choose one of the options."),
  /** A save with a lower revision than the stored one is ignored. */
  revision: z.int().min(0).optional(),
});

const question = z.object({
  id,
  number: z.int(),
  page: z.int(),
  kind: z.literal("choice"),
  prompt: z.string(),
  /** Code to show under the prompt. */
  snippet: z.string().optional(),
  options: z.array(z.object({ id, text: z.string() })),
  answer: z.object({ optionId: id }).optional(),
  revision: z.int().optional(),
});

export type Question = z.output<typeof question>;

export const attempt = z.object({
  id,
  title: z.string(),
  /** The page on which it is taken. */
  path: z.string(),
  startedAt: z.date(),
  submittedAt: z.date().nullable(),
  questions: z.array(question),
});

export type Attempt = z.output<typeof attempt>;

export const assessmentOffer = z.object({ course: z.string(), courseName: z.string(), questionCount: z.int() });

export type AssessmentOffer = z.output<typeof assessmentOffer>;

export const linkedAttempt = z.object({
  title: z.string(),
  path: z.string(),
  startedAt: z.date(),
  state: z.enum(["open", "submitted", "set_aside"]),
});

export type LinkedAttempt = z.output<typeof linkedAttempt>;

/** A question with its key, as stored. It never leaves the server. */
export type StoredQuestion = Pick<Question, "id" | "page" | "kind" | "prompt" | "snippet" | "options"> & {
  rightOptionId: string;
};
