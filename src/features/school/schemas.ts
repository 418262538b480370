import { z } from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { calendarDate, id, oneOf, requiredText, writtenText } from "~/platform/fields";
import { COHORT_PHASES, FORMATS } from "./labels";

export const programme = z.object({
  code: z.string(),
  name: writtenText,
  summary: writtenText,
  weeks: z.int(),
  hoursPerWeek: z.int(),
  skills: z.array(writtenText),
  applicationsOpen: z.boolean(),
  position: z.string().describe("What a hiring requirement calls it."),
  format: oneOf(FORMATS).nullable(),
  formatNote: writtenText.nullable(),
  priceCents: z.int(),
  description: writtenText.nullable(),
  facts: z.array(z.object({ title: writtenText, text: writtenText })),
});

const comingCohort = z.object({
  name: writtenText,
  startsOn: z.string(),
  endsOn: z.string(),
  campus: z.object({ name: writtenText, address: z.string().nullable() }).nullable(),
});

export const programmePage = programme.extend({
  cohorts: z.array(comingCohort),
  underway: z.boolean().describe("One of its cohorts has begun and has not ended."),
});

export type ProgrammePage = z.output<typeof programmePage>;

export type Programme = z.output<typeof programme>;

const SEATS = "Please enter a number of seats from 1 to 10,000.";

const cohortDetails = z
  .object({
    name: requiredText("Please enter a name."),
    startsOn: calendarDate("Please enter the first day."),
    endsOn: calendarDate("Please enter the last day."),
    lastRefundOn: calendarDate("Please enter a valid date, or leave it empty.").optional(),
    capacity: z.int(SEATS).min(1, SEATS).max(10_000, SEATS),
    campusId: id.nullish(),
  })
  .refine(({ startsOn, endsOn }) => startsOn <= endsOn, {
    path: ["endsOn"],
    message: "The last day must not be before the first.",
  })
  .refine(({ lastRefundOn, endsOn }) => !lastRefundOn || lastRefundOn <= endsOn, {
    path: ["lastRefundOn"],
    message: "Refunds must end by the last day.",
  });

export const cohortInput = cohortDetails.safeExtend({ course: requiredText("Please choose a program.") });

export const cohortEdit = cohortDetails.safeExtend({ id, ...EDIT_FIELDS });

/** The last refund date is left empty where it is the first day, so that it moves when the cohort does. */
export function cohortParts(
  cohort: Pick<Cohort, "name" | "startsOn" | "endsOn" | "capacity" | "lastRefundOn" | "campusId">,
): Omit<z.output<typeof cohortDetails>, "course"> {
  const { name, startsOn, endsOn, capacity, lastRefundOn, campusId } = cohort;
  return {
    name,
    startsOn,
    endsOn,
    capacity,
    campusId,
    lastRefundOn: lastRefundOn === startsOn ? undefined : lastRefundOn,
  };
}

export const cohort = z.object({
  id,
  name: z.string(),
  course: z.string(),
  courseName: z.string(),
  startsOn: z.string(),
  endsOn: z.string(),
  lastRefundOn: z.string(),
  capacity: z.int(),
  seatsTaken: z.int(),
  isFree: z.boolean().describe("Its program has no price."),
  mayGrade: z.boolean().describe("The caller may change its grades and events."),
  stillEnrolled: z.int(),
  phase: oneOf(COHORT_PHASES),
  campusId: id.nullable(),
  campus: z.string().nullable(),
  timeZone: z.string().describe("Of its campus, or else of the school."),
});

export type Cohort = z.output<typeof cohort>;

export const measure = z.object({
  id,
  label: z.string(),
  kind: z.enum(["overall", "skill", "extra"]),
  weight: z.int(),
});

export type Measure = z.output<typeof measure>;
