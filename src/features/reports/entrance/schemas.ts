import * as z from "zod";
import { id, oneOf } from "~/platform/fields";
import { ratio } from "~/platform/schemas";
import { CONCERNS } from "./labels";

const question = z.object({
  id,
  number: z.int(),
  prompt: z.string(),
  snippet: z.string().nullable().describe("The code shown under the prompt."),
  difficulty: ratio.describe("Those who got it right."),
  discrimination: z.number().nullable().describe("Its correlation with the score on the other questions."),
  concern: oneOf(CONCERNS).nullable(),
});

export type QuestionFigures = z.output<typeof question>;

const band = z.object({
  from: z.int(),
  to: z.int(),
  takers: ratio,
  admitted: ratio.describe("Of the band."),
  graduated: ratio.describe("Of those whose training is over."),
  hired: ratio.describe("Of the graduates."),
});

export type BandFigures = z.output<typeof band>;

const assessment = z.object({
  id: id.describe("The latest of its versions."),
  assessmentId: id,
  title: z.string(),
  versions: z.array(z.int()).describe("Versions that count the same questions are pooled."),
  outOf: z.int(),
  passMark: z.int(),
  passed: ratio.describe("On the first attempt."),
  meanScore: z.number(),
  kr20: z.number().nullable(),
  questions: z.array(question),
  bands: z.array(band),
});

export type AssessmentFigures = z.output<typeof assessment>;

export const entranceReport = z.object({ note: z.string(), assessments: z.array(assessment) });

export type EntranceReport = z.output<typeof entranceReport>;
