import * as z from "zod";
import { COHORT_PHASES, SKILLS_PER_PROGRAMME } from "~/features/school/labels";
import { id, oneOf, optionalText } from "~/platform/fields";
import { listQuery } from "~/platform/lists";

export const cohortQuery = listQuery.extend({ course: optionalText(), phase: oneOf(COHORT_PHASES).optional() });

export const instructorInput = z.object({ id, userId: id, assigned: z.boolean().default(false) });

export const instructor = z.object({ id, name: z.string(), assigned: z.boolean() });

export type Instructor = z.output<typeof instructor>;

const GRADE = "Please enter a grade from 0 to 100.";

export const grade = z.number(GRADE).min(0, GRADE).max(100, GRADE).nullish();

export const gradesInput = z.object({
  id,
  /** In the programme's order. An empty place means not graded. */
  skills: z.array(grade).length(SKILLS_PER_PROGRAMME, `Send ${SKILLS_PER_PROGRAMME} grades or nulls.`),
  /** Overrides the mean of the skills. */
  overall: grade,
});
