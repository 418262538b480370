import * as z from "zod";
import { COHORT_PHASES, MAX_SKILLS_TAUGHT } from "~/features/school/labels";
import { cohort } from "~/features/school/schemas";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { id, oneOf, optionalText } from "~/platform/fields";
import { syncedListQuery } from "~/platform/lists";

export const cohortQuery = syncedListQuery.extend({
  course: optionalText(),
  campusId: id.optional(),
  phase: oneOf(COHORT_PHASES).optional(),
});

export const instructorInput = z.object({ id, userId: id, assigned: z.boolean().default(false) });

export const instructor = z.object({ id, name: z.string(), assigned: z.boolean() });

export type Instructor = z.output<typeof instructor>;

const GRADE = "Please enter a grade from 0 to 100.";

export const grade = z.number(GRADE).min(0, GRADE).max(100, GRADE).nullish();

export const gradesInput = z.object({
  ...EDIT_FIELDS,
  id,
  /** In the programme's order. An empty place means not graded, and skills past the last place stay as they are. */
  skills: z.array(grade).min(1).max(MAX_SKILLS_TAUGHT, `Send at most ${MAX_SKILLS_TAUGHT} grades or nulls.`),
  skillNames: z
    .array(z.string())
    .max(MAX_SKILLS_TAUGHT)
    .optional()
    .describe("The skills that the places were taken to mean. Any others are refused."),
  /** Overrides the mean of the skills. */
  overall: grade,
});

export const cohortChoice = cohort
  .pick({
    id: true,
    name: true,
    course: true,
    courseName: true,
    capacity: true,
    phase: true,
    startsOn: true,
    campusId: true,
    campus: true,
  })
  .extend({ seatsTaken: z.int().nullable() });

export type CohortChoice = z.output<typeof cohortChoice>;
