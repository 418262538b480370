import * as z from "zod";
import { id, optionalText, requiredText } from "~/platform/fields";
import { POSITIONS, TIMELINES } from "./labels";

export const saveInput = z.object({ id, saved: z.boolean().default(false) });

const OPENINGS = "Please enter a number from 1 to 1,000.";

export const requirementInput = z.object({
  /** Made up by the sender. Sending the same one again adds nothing. */
  id: id.optional(),
  position: z.enum(POSITIONS, "Please choose a position."),
  location: requiredText("Please enter a location."),
  timeline: z.enum(TIMELINES, "Please choose when you want to hire."),
  openings: z.int(OPENINGS).min(1, OPENINGS).max(1000, OPENINGS),
  skills: z.array(optionalText(60)).max(30, "Name at most 30 skills.").default([]),
});

export const requirement = z.object({
  id,
  position: z.string(),
  location: z.string(),
  timeline: z.string(),
  openings: z.int(),
  skills: z.array(z.string()),
});

export type Requirement = z.output<typeof requirement>;

/** The form takes the skills as one line. */
export const requirementForm = requirementInput.extend({
  skills: optionalText(600).transform((line = "") => line.split(",")),
});
