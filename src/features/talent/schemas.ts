import * as z from "zod";
import { candidateQuery, candidateSummary } from "~/features/candidates/views";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { id, oneOf, optionalText, requiredText } from "~/platform/fields";
import { MATCH_PARTS, TIMELINES, WORKPLACES } from "./labels";
import type { Counts, Question } from "./masking";

export const saveInput = z.object({ id, saved: z.boolean().default(false) });

const OPENINGS = "Please enter a number from 1 to 1,000.";

export const requirementInput = z.object({
  /** Made up by the sender. Sending the same one again adds nothing. */
  id: id.optional(),
  position: requiredText("Please choose a position.").describe(
    "Full-Stack, Cybersecurity, or the name of another program.",
  ),
  location: requiredText("Please enter a location."),
  workplace: oneOf(WORKPLACES)
    .optional()
    .describe("Without it, on site, or as it was. The location `Remote` is always remote."),
  timeline: z.enum(TIMELINES, "Please choose when you want to hire."),
  openings: z.int(OPENINGS).min(1, OPENINGS).max(1000, OPENINGS),
  skills: z.array(optionalText(60)).max(30, "Name at most 30 skills.").default([]),
});

export const requirement = z.object({
  id,
  position: z.string(),
  location: z.string(),
  place: z.string().nullable().describe("What `location` was taken to mean. Null if it was not recognized."),
  workplace: oneOf(WORKPLACES),
  timeline: z.string(),
  openings: z.int(),
  filled: z.int().describe("How many of the openings are taken by hires."),
  skills: z.array(z.string()),
});

export type Requirement = z.output<typeof requirement>;

/** The form takes the skills as one line. */
export const requirementForm = requirementInput.extend({
  skills: optionalText(2000)
    .transform((line = "") => line.split(",").flatMap((skill) => skill.trim() || []))
    .refine((skills) => skills.length <= 30, "Name at most 30 skills.")
    .refine(
      (skills) => skills.every(({ length }) => length <= 60),
      "Keep each skill to 60 characters, with commas between them.",
    ),
});

export const requirementEditForm = requirementForm.extend({ id, ...EDIT_FIELDS });

export const hideNamesInput = z.object({ hideNames: z.boolean().default(false) });

export const searchOptions = z.object({
  programmes: z
    .array(z.object({ code: z.string(), name: z.string() }))
    .describe("With the archived that still have candidates."),
  skillFilters: z.array(z.object({ heading: z.string(), skills: z.array(z.string()) })),
  hideNames: z.boolean(),
  cohorts: z.array(z.object({ id, name: z.string(), courseName: z.string() })),
});

export type SearchOptions = z.output<typeof searchOptions>;

/** In a page's address, where a check box could not say "not saved". */
export const searchAddress = candidateQuery.extend({
  saved: z
    .enum(["yes", "no"])
    .optional()
    .transform((answer) => answer && answer === "yes"),
});

export const matchFilters = candidateQuery.pick({
  q: true,
  page: true,
  pageSize: true,
  course: true,
  minGrade: true,
  ids: true,
});

export const matchQuery = matchFilters.extend({ id });

const reason = z.object({
  kind: z.enum(["earned", "declared", "fit", "gap"]).describe("Earned at the school, self-declared, a fit or a gap."),
  text: z.string(),
});

export type Reason = z.output<typeof reason>;

export const match = z.object({
  score: z.int().describe("Out of 100: the sum of the points."),
  points: z.record(oneOf(MATCH_PARTS), z.int()),
  reasons: z.array(reason),
});

export type Match = z.output<typeof match>;

export const matchedCandidate = candidateSummary.extend({ match });

export type MatchedCandidate = z.output<typeof matchedCandidate>;

const shares = z.array(z.object({ label: z.string(), count: z.int() }));

export const cohortTotals = z.object({
  enrolment: shares,
  pools: z.array(z.object({ label: z.string(), people: z.int(), diversity: shares, veteran: shares, gender: shares })),
});

export type CohortTotals = z.output<typeof cohortTotals>;

export type Tally = Record<Question, Counts>;
