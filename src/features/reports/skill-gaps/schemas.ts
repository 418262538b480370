import * as z from "zod";
import { RATINGS } from "~/features/interviews/labels";
import { oneOf } from "~/platform/fields";
import { ratio } from "~/platform/schemas";
import { LOW_RATING } from "./labels";

const skill = z.object({
  skill: z.string(),
  asked: ratio.describe("Of the program's requirements."),
  openings: z.int().describe("In the requirements that ask for it."),
  have: ratio.describe("Students with any evidence of it."),
  earned: ratio.describe("Students with a coursework grade or a passed coding task in it."),
  gap: z.number().nullable().describe("The share of requirements that ask for it, times that of students without it."),
});

export type SkillFigures = z.output<typeof skill>;

const rating = z.object({
  rating: oneOf(RATINGS),
  mean: z.number(),
  points: z.int().describe("The sum of the ratings."),
  low: ratio.describe(`Ratings of ${LOW_RATING} or less.`),
});

export type RatingFigures = z.output<typeof rating>;

const programme = z.object({
  course: z.string(),
  name: z.string(),
  students: z.int(),
  requirements: z.int(),
  skills: z.array(skill).describe("The widest gap first."),
  ratings: z.array(rating).describe("The weakest first. Empty without feedback."),
});

export type ProgrammeGaps = z.output<typeof programme>;

export const skillGapsReport = z.object({ programmes: z.array(programme) });

export type SkillGapsReport = z.output<typeof skillGapsReport>;
