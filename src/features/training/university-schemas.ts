import * as z from "zod";
import { candidateQuery, candidateSummary } from "~/features/candidates/views";
import { id, oneOf, optionalText } from "~/platform/fields";
import { ENROLMENT_STATUSES } from "./labels";
import { progress } from "./roster-schemas";

export const studentQuery = candidateQuery.pick({
  q: true,
  page: true,
  pageSize: true,
  course: true,
  cohortId: true,
  sort: true,
  minGrade: true,
});

export const student = candidateSummary.extend({
  status: oneOf(ENROLMENT_STATUSES).nullable(),
  /** The programme's further measures. */
  extras: z.array(z.object({ label: z.string(), value: z.number().nullable() })),
});

export type Student = z.output<typeof student>;

export const classQuery = z.object({ course: optionalText(), cohortId: id.optional() });

export const classCohort = z.object({ id, name: z.string(), course: z.string(), courseName: z.string() });

export type ClassCohort = z.output<typeof classCohort>;

export const classProgress = z.object({
  items: z.array(progress.extend({ course: z.string(), courseName: z.string(), students: z.int() })),
});

export type ClassProgress = z.output<typeof classProgress>;
