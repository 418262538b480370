import * as z from "zod";
import { calendarDate, id, requiredText } from "~/platform/fields";

export const programme = z.object({
  code: z.string(),
  name: z.string(),
  summary: z.string(),
  weeks: z.int(),
  hoursPerWeek: z.int(),
  skills: z.array(z.string()),
  applicationsOpen: z.boolean(),
});

export type Programme = z.output<typeof programme>;

const SEATS = "Please enter a number of seats from 1 to 10,000.";

export const cohortInput = z
  .object({
    name: requiredText("Please enter a name."),
    course: requiredText("Please choose a program."),
    startsOn: calendarDate("Please enter the first day."),
    endsOn: calendarDate("Please enter the last day."),
    lastRefundOn: calendarDate("Please enter a valid date, or leave it empty.").optional(),
    capacity: z.int(SEATS).min(1, SEATS).max(10_000, SEATS),
  })
  .refine(({ startsOn, endsOn }) => startsOn <= endsOn, {
    path: ["endsOn"],
    message: "The last day must not be before the first.",
  })
  .refine(({ lastRefundOn, endsOn }) => !lastRefundOn || lastRefundOn <= endsOn, {
    path: ["lastRefundOn"],
    message: "Refunds must end by the last day.",
  });

export const cohort = z.object({
  id,
  name: z.string(),
  course: z.string(),
  courseName: z.string(),
  startsOn: z.string(),
  endsOn: z.string(),
  capacity: z.int(),
  seatsTaken: z.int(),
  phase: z.enum(["upcoming", "running", "finished"]),
});

export type Cohort = z.output<typeof cohort>;

const GRADE = "Please enter a grade from 0 to 100.";

const grade = z.number(GRADE).min(0, GRADE).max(100, GRADE).nullish();

const SKILLS_PER_PROGRAMME = 5;

export const gradesInput = z.object({
  id,
  /** In the programme's order. An empty place means not graded. */
  skills: z.array(grade).length(SKILLS_PER_PROGRAMME, `Send ${SKILLS_PER_PROGRAMME} grades or nulls.`),
  /** Overrides the mean of the skills. */
  overall: grade,
});
