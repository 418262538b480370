import { z } from "zod";
import { cohortEvent } from "~/features/training/event-schemas";
import { DAY_MS } from "~/platform/durations";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { byId, calendarDate, id, oneOf, requiredText, wholeNumber, writtenText } from "~/platform/fields";
import { msg } from "~/platform/macros";
import { EXCUSED_HOURS, MARKS } from "./rules";

export const byEvent = z.object({ eventId: id });

const status = oneOf(MARKS, "Give present, late, excused or absent.");

const sentMark = z.object({
  candidateId: id,
  status: status.nullable().describe("Null takes the mark away."),
  minutesMissed: wholeNumber("minutes", 0, 1440).nullish().describe("For somebody who was late, or left early."),
  was: status
    .nullish()
    .describe("What the sender last saw. If somebody else has since marked an exception, that stands."),
  tried: z
    .array(status)
    .max(4)
    .optional()
    .describe("What the sender has sent since, with no reply. That is nobody else's."),
});

export type SentMark = z.output<typeof sentMark>;

export const marksInput = byEvent.extend({ marks: z.array(sentMark).max(2000, "Send at most 2,000 marks at once.") });

export const register = z.object({
  event: cohortEvent,
  timeZone: z.string(),
  mayMark: z.boolean(),
  toCome: z.boolean().describe("Its day has not come, so people can only be excused."),
  students: z.array(
    z.object({
      candidateId: id,
      name: z.string(),
      expected: z.boolean().describe("They had their seat by then."),
      status: status.nullable(),
      minutesMissed: z.int().nullable(),
    }),
  ),
  earlierTimes: z
    .array(z.object({ start: z.string(), end: z.string(), until: z.string(), by: z.string() }))
    .describe("Those that it had while it had marks."),
  corrections: z.array(
    z.object({
      id: z.int(),
      name: z.string(),
      from: status.nullable(),
      to: status.nullable(),
      minutesMissed: z.int().nullable(),
      by: z.string().nullable(),
      at: z.date(),
    }),
  ),
});

export type Register = z.output<typeof register>;

export const savedRegister = register.extend({
  overruled: z.array(id).describe("Whose marks were not saved, because somebody else's stands."),
  refused: z
    .array(z.object({ candidateId: id, because: z.string() }))
    .describe("Where that is all of them, the answer is 400."),
});

export type SavedRegister = z.output<typeof savedRegister>;

export const attendanceQuery = byId.extend({
  from: calendarDate("Please enter a valid date.").optional(),
  to: calendarDate("Please enter a valid date.").optional(),
});

const totals = z.object({
  minutesHeld: z.int(),
  minutesAttended: z.int(),
  percent: z.number().nullable(),
  absences: z.int(),
});

export const cohortAttendance = z.object({
  excused: oneOf(EXCUSED_HOURS),
  sessions: z
    .array(cohortEvent.omit({ cohort: true }).extend({ marked: z.int(), unmarked: z.int() }))
    .describe("Up to the end of today."),
  students: z
    .array(
      totals.extend({
        candidateId: id,
        name: z.string(),
        marks: z.array(z.object({ eventId: id, status, minutesMissed: z.int().nullable() })),
      }),
    )
    .describe("With their hours in these sessions alone."),
});

export type CohortAttendance = z.output<typeof cohortAttendance>;

const percent = wholeNumber("a percentage", 0, 100);

export const standards = z.object({
  behindAttendance: percent,
  behindAbsences: wholeNumber("absences", 1, 50),
  behindGrade: percent,
  excused: oneOf(EXCUSED_HOURS),
  graduateAttendance: percent.optional(),
  graduateGrade: percent.optional(),
});

export const standardsInput = standards.extend({ ...EDIT_FIELDS, course: requiredText("Please choose a program.") });

export const checkInInput = z.object({ code: requiredText(msg`Please enter the code.`, 20) });

export const holidayInput = z
  .object({
    name: requiredText("Please name the holiday."),
    from: calendarDate("Please enter its first day."),
    to: calendarDate("Please enter a valid date.").optional().describe("Without it, it is one day."),
    campusId: id.optional().describe("Without it, the whole school."),
  })
  .refine(({ from, to = from }) => to >= from && Date.parse(to) - Date.parse(from) <= 92 * DAY_MS, {
    path: ["to"],
    error: "Give a day from the first to three months after it.",
  });

export const holiday = z.object({
  id,
  name: z.string(),
  from: z.string(),
  to: z.string(),
  campus: z.string().nullable(),
});

export type Holiday = z.output<typeof holiday>;

export const timetableCopy = byId.extend({ fromCohortId: z.uuid("Please choose a cohort.") });

export const ownTerm = z.object({
  term: z
    .object({
      cohort: writtenText,
      startsOn: z.string(),
      endsOn: z.string(),
      phase: z.enum(["before", "during", "after"]),
      endsSoon: z.boolean(),
      timeZone: z.string(),
      place: z.string().nullable().describe("Of its campus."),
      today: z.array(cohortEvent.omit({ cohort: true }).extend({ status: status.nullable(), checkingIn: z.boolean() })),
      next: cohortEvent.omit({ cohort: true }).nullable().describe("After today."),
      attendance: totals,
      neededToGraduate: z.int().nullable(),
    })
    .nullable()
    .describe("Null for somebody who is not enrolled."),
  graduatedWith: totals
    .nullable()
    .describe("In place of a term: the attendance of the seat that they last graduated from."),
});

export type OwnTerm = NonNullable<z.output<typeof ownTerm>["term"]>;

export type OwnAttendance = OwnTerm["attendance"];
