import * as z from "zod";
import { SOURCES } from "~/features/site/labels";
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

export const FUNNEL_SOURCES = { ...SOURCES, unknown: "Not known" } as const;

const stage = z.object({
  stage: oneOf(FUNNEL_STAGES),
  reached: ratio.describe("Of everybody in the funnel."),
  fromPrevious: ratio.nullable().describe("Of those who reached the stage before. Null for the first stage."),
  medianDays: z.number().nullable().describe("From the stage before."),
  timed: z.int().describe("How many reached both stages in that order, and so count in the median."),
});

export type StageFigures = z.output<typeof stage>;

const group = z.object({ people: z.int().describe("Each person counts once per program."), stages: z.array(stage) });

export const funnel = group.extend({ sources: z.array(group.extend({ source: oneOf(FUNNEL_SOURCES) })) });

export type Funnel = z.output<typeof funnel>;
