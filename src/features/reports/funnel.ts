import * as z from "zod";
import type { Lists } from "~/platform/choices";
import { labelIn } from "~/platform/choices";
import { oneOf } from "~/platform/fields";
import { ratio } from "~/platform/schemas";

export const FUNNEL_STAGES = {
  applied: "Applied",
  assessed: "Assessed",
  admitted: "Admitted",
  enrolled: "Enrolled",
  graduated: "Graduated",
  available: "Available to employers",
  interviewed: "Interviewed",
  offered: "Offer made",
  hired: "Hired",
} as const;

export type FunnelStage = keyof typeof FUNNEL_STAGES;

const stage = z.object({
  stage: oneOf(FUNNEL_STAGES),
  reached: ratio.describe("Of everybody in the funnel."),
  fromPrevious: ratio.nullable().describe("Of those who reached the stage before. Null for the first stage."),
  medianDays: z.number().nullable().describe("From the stage before."),
  timed: z.int().describe("How many reached both stages in that order, and so count in the median."),
});

export type StageFigures = z.output<typeof stage>;

const group = z.object({ people: z.int().describe("Each person counts once per program."), stages: z.array(stage) });

const admissionStep = z.object({
  courseName: z.string(),
  title: z.string(),
  done: ratio.describe("Of those who reached it, and were not excused from it."),
  skipped: z.int(),
  medianDays: z.number().nullable(),
});

export const funnel = group.extend({
  sources: z.array(group.extend({ source: z.string() })),
  admissionSteps: z.array(admissionStep).describe("Of the programs that have their own."),
});

export type Funnel = z.output<typeof funnel>;

export const sourceLabel = ({ sources }: Lists, code: string): string =>
  code === "unknown" ? "Not known" : labelIn(sources, code);
