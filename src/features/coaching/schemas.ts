import { z } from "zod";
import { bookingInput } from "~/features/interviews/schemas";
import { byId, byToken, calendarDate, id, oneOf, optionalText, paragraphs } from "~/platform/fields";
import { listQuery } from "~/platform/lists";
import { msg } from "~/platform/macros";
import { cents } from "~/platform/money-fields";
import { BARRIERS, CASELOADS, HELP_KINDS } from "./labels";

export const absenceQuestion = z.object({ first: z.string(), day: z.string(), answered: z.boolean() });

export type AbsenceQuestion = z.output<typeof absenceQuestion>;

export const absenceAnswer = byToken.extend({
  barrier: oneOf(BARRIERS, msg`Please choose from the list.`),
  words: paragraphs(2000),
});

export const caseloadQuery = listQuery.extend({ whose: oneOf(CASELOADS).default("mine"), cohortId: id.optional() });

export const coachedStudent = z.object({
  id,
  name: z.string(),
  cohort: z.string(),
  coach: z.string().nullable(),
  ownerId: id.nullable(),
  attendancePercent: z.number().nullable(),
  seeking: z.boolean().describe("A recent graduate without a job in the field."),
  reasons: z.array(z.string()).describe("Why they need somebody, the most pressing first."),
  said: z.string().nullable().describe("Their own words on an absence whose task is open."),
  taskId: id.nullable(),
});

export type CoachedStudent = z.output<typeof coachedStudent>;

export const givenHelpInput = byId.extend({
  requestId: id.optional().describe("A repeat with the same one adds nothing."),
  kind: oneOf(HELP_KINDS, "Please say what was given."),
  barrier: oneOf(BARRIERS).optional().describe("What it was to help with."),
  costCents: cents.default(0),
  givenOn: calendarDate("Please enter a valid date.").optional().describe("Without it, today."),
  note: optionalText(300),
});

export const byHelp = z.object({ helpId: id });

export const coachingRecord = z.object({
  answers: z.array(
    z.object({ id, day: z.string(), barrier: oneOf(BARRIERS).nullable(), words: z.string().nullable() }),
  ),
  help: z.array(
    z.object({
      id,
      kind: oneOf(HELP_KINDS),
      barrier: oneOf(BARRIERS).nullable(),
      costCents: z.int(),
      givenOn: z.string(),
      note: z.string().nullable(),
      by: z.string().nullable(),
    }),
  ),
});

export type CoachingRecord = z.output<typeof coachingRecord>;

export const helpQuery = z.object({
  course: optionalText(80),
  from: calendarDate("Please enter a valid date.").optional().describe("Of the absence or the help."),
  to: calendarDate("Please enter a valid date.").optional(),
});

const staying = z.object({
  id: z.string(),
  label: z.string(),
  people: z.int(),
  enrolled: z.int(),
  graduated: z.int(),
  deferred: z.int(),
  left: z.int(),
  costCents: z.int(),
});

export type Staying = z.output<typeof staying>;

export const helpReport = z.object({ byBarrier: z.array(staying), byKind: z.array(staying), costCents: z.int() });

export type HelpReport = z.output<typeof helpReport>;

export const coachTime = z.object({
  id,
  candidateId: id,
  name: z.string(),
  host: z.string().nullable(),
  startsAt: z.date(),
  place: z.string().nullable(),
  changeable: z.boolean(),
});

export type CoachTime = z.output<typeof coachTime>;

export const coachChoices = z.object({
  coach: z.object({ name: z.string(), email: z.string() }).nullable(),
  booked: coachTime.nullable(),
  slots: z.array(z.date()),
});

export type OwnCoach = z.output<typeof coachChoices>;

export const coachTimeInput = bookingInput.omit({ token: true });
