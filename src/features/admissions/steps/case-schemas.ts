import { z } from "zod";
import { caseDetails } from "~/features/admissions/queue-schemas";
import { byId, calendarDate, id, oneOf, optionalText, paragraphs, requiredText } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { STEP_KINDS } from "./kinds";
import { HIGHEST_SCORE } from "./plan";

const scores = z.array(z.object({ name: z.string(), score: z.int() }));

const caseReview = z.object({
  id,
  reviewer: z.string().nullable(),
  own: z.boolean(),
  scoredAt: z.date().nullable(),
  scores: scores.nullable().describe("Null until the caller has scored, or the review is over."),
  comment: z.string().nullable(),
});

export type CaseReview = z.output<typeof caseReview>;

const caseStep = z.object({
  id: z.string(),
  kind: oneOf(STEP_KINDS),
  title: z.string(),
  progress: z.enum(["done", "skipped", "predated", "current", "ahead"]),
  passedAt: z.date().nullable(),
  reason: z.string().nullable().describe("For which it was skipped."),
  documents: z.array(
    z.object({
      id: id.nullable(),
      label: z.string(),
      state: z.enum(["missing", "sent", "accepted", "returned"]),
      reason: z.string().nullable(),
    }),
  ),
  reviews: z.array(caseReview),
  reviewersLacking: z.int(),
  assignable: z.array(z.object({ id, name: z.string() })),
});

export type CaseStep = z.output<typeof caseStep>;

export const caseSteps = z.object({
  steps: z.array(caseStep).describe("Empty where the program has only its form and assessment."),
  findings: z.array(
    z.object({
      id,
      name: z.string(),
      effect: z.enum(["flag", "stop", "unknown", "changed"]),
      overruled: z.object({ by: z.string().nullable(), reason: z.string().nullable() }).nullable(),
    }),
  ),
  signed: z
    .array(z.object({ id: id.describe("Of its offer."), name: z.string(), at: z.date() }))
    .describe("Every agreement, the latest first."),
  offer: z
    .object({
      id,
      open: z.boolean(),
      lapsed: z.boolean(),
      lastDay: z.string().nullable(),
      acceptedAt: z.date().nullable(),
    })
    .nullable(),
});

export type CaseSteps = z.output<typeof caseSteps>;

/** @english */
const reason = requiredText("Please give a reason.", 1000);

export const byStep = byId.extend({ stepId: requiredText("Please name the step.", 40) });

export const skipInput = byStep.extend({ reason });

export const overruleInput = byId.extend({ reason });

export const documentVerdict = byId.extend({
  state: z.enum(["accepted", "returned"]),
  reason: optionalText(1000).describe("For one that is returned. The applicant reads it."),
});

export const assignmentInput = byStep.extend({ reviewerId: z.uuid("Please choose a reviewer.") });

export const lastDayInput = byId.extend({ lastDay: calendarDate("Please enter a valid date.").optional() });

export const reviewTask = z.object({
  id,
  name: z.string(),
  courseName: z.string(),
  assignedAt: z.date(),
  scoredAt: z.date().nullable(),
});

export type ReviewTask = z.output<typeof reviewTask>;

export const reviewQuery = listQuery.extend({ scored: z.boolean().default(false) });

const SCORE = `Please score from 1 to ${HIGHEST_SCORE}.`;

export const scoresInput = byId.extend({
  scores: z
    .array(z.object({ criterionId: z.string().max(40), score: z.int(SCORE).min(1, SCORE).max(HIGHEST_SCORE, SCORE) }))
    .max(10),
  comment: paragraphs(5000),
});

export const reviewSheet = reviewTask.extend({
  photoUrl: z.string().nullable(),
  application: caseDetails.shape.application,
  score: z.string().nullable().describe("In the assessment, such as 19 of 24."),
  rubric: z.array(z.object({ id: z.string(), name: z.string(), help: z.string().optional() })),
  reviews: z.array(caseReview),
});

export type ReviewSheet = z.output<typeof reviewSheet>;
