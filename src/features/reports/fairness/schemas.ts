import * as z from "zod";
import { reportFilters } from "~/features/reports/filters";
import { id, oneOf } from "~/platform/fields";
import { ratio } from "~/platform/schemas";
import { STEPS, TRAITS } from "./labels";

const PERCENT = "Please enter a whole percentage from 0 to 100.";

export const fairnessQuery = reportFilters.extend({
  passPercent: z
    .int(PERCENT)
    .min(0, PERCENT)
    .max(100, PERCENT)
    .optional()
    .describe("Another pass mark to try, as a percentage of each assessment's questions."),
});

export type FairnessQuery = z.output<typeof fairnessQuery>;

const group = z.object({
  group: z.string(),
  label: z.string(),
  masked: z.boolean().describe("A masked group has no figures."),
  selected: ratio.nullable(),
  reference: z.boolean(),
  ratio: z.number().nullable().describe("Its rate over the reference group's."),
  flagged: z.boolean().describe("The ratio is strictly below 0.80."),
  pValue: z.number().nullable().describe("Fisher's exact test against the reference group, two-sided."),
});

export type GroupFigures = z.output<typeof group>;

const comparison = z.object({
  trait: oneOf(TRAITS),
  groups: z.array(group),
  maskedFlag: z.boolean().describe("Masking hides a flag between groups of 5 or more."),
});

export type Comparison = z.output<typeof comparison>;

const figures = z.object({
  selected: ratio
    .nullable()
    .describe("Everybody at the step, including erased people, who are in no group. Null for one to four people."),
  traits: z.array(comparison),
});

export type StepFigures = z.output<typeof figures>;

const tried = figures.extend({
  passPercent: z.int(),
  marks: z.array(z.object({ assessment: z.string(), outOf: z.int(), passMark: z.int(), tried: z.int() })),
});

export type TriedMark = z.output<typeof tried>;

const verdict = z.object({
  trait: oneOf(TRAITS),
  reference: z.string().nullable().describe("The group with the highest rate. Null where too few could be compared."),
  flagged: z.array(z.string()).describe("The groups whose rate is under 0.80 of the reference's."),
});

export type BatchVerdict = z.output<typeof verdict>;

const closedBatch = z.object({
  id,
  step: oneOf(STEPS),
  from: z.string().nullable(),
  through: z.string().describe("It holds those whose first step was on these days."),
  people: z.int(),
  verdicts: z.array(verdict),
});

export type ClosedBatch = z.output<typeof closedBatch>;

export const fairnessReport = z.object({
  warning: z.string(),
  live: z
    .boolean()
    .describe("With the special permission to read self-identification. Without it, `traits` are empty."),
  closedBatches: z.array(closedBatch).describe("Of the whole school, whatever the filters. They never change."),
  steps: z.array(figures.extend({ step: oneOf(STEPS) })),
  passMarks: z.array(tried).describe("The assessment step at 50, 55, … 100 percent, and at `passPercent`."),
});

export type FairnessReport = z.output<typeof fairnessReport>;
