import * as z from "zod";
import { measure } from "~/features/school/schemas";
import { calendarDate, id, oneOf, optionalText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { listQuery } from "~/platform/lists";
import { ENDINGS, ENROLMENT_STATUSES, MAX_GRADE_CHANGES, REFUND_DECISIONS } from "./labels";
import { grade } from "./schemas";

export const rosterQuery = listQuery.extend({
  id,
  status: oneOf(ENROLMENT_STATUSES).optional(),
  behind: z.boolean().optional().describe("Only those who are falling behind."),
  sort: z.enum(["name", "grade"]).default("name"),
});

export type RosterQuery = z.output<typeof rosterQuery>;

const rosterEntry = z.object({
  id: id.describe("The enrollment."),
  candidateId: id,
  first: z.string(),
  last: z.string(),
  email: z.string().nullable(),
  status: oneOf(ENROLMENT_STATUSES),
  endedAt: z.date().nullable(),
  mentor: z.string().nullable(),
  /** In the order of the roster's measures. The first is the overall grade, where it was set by hand. */
  values: z.array(z.number().nullable()),
  overall: z.number().nullable(),
  closed: z.boolean().describe("They have since taken another seat, so these grades can no longer change."),
  attendancePercent: z.number().nullable().describe("Null before any mark. It follows a move from another cohort."),
  hoursAttended: z.number(),
  shortfalls: z.array(z.string()).describe("Of what the program asks for graduating."),
  /** Why they count as falling behind. */
  concerns: z.array(z.string()),
  // For admins.
  endReason: z.string().nullish(),
  refund: oneOf(REFUND_DECISIONS).nullish(),
  movedFrom: z.string().nullish().describe("The cohort that undoing their move would take them back to."),
  paidCents: z.int().nullish().describe("For this program, less refunds. Null without an order."),
  balanceCents: z.int().nullish().describe("What a part payment leaves of the price. Null where there is none."),
});

export type RosterEntry = z.output<typeof rosterEntry>;

export const roster = z.object({
  items: z.array(rosterEntry),
  total: z.int(),
  more: z.boolean().optional(),
  measures: z.array(measure.extend({ fromMoodle: z.boolean() })),
});

export type Column = z.output<typeof roster>["measures"][number];

export const gradebookInput = z.object({
  id,
  changes: z
    .array(
      z.object({
        candidateId: id,
        measureId: id,
        value: grade.unwrap().describe("Null clears the grade."),
        was: grade.describe("What the sender last saw. If the grade has changed since, this change is not made."),
      }),
    )
    .max(MAX_GRADE_CHANGES, `Send at most ${MAX_GRADE_CHANGES} grades at once.`),
});

export type GradeEdit = z.output<typeof gradebookInput>["changes"][number];

export const gradebookResult = z.object({
  changed: z.int(),
  conflicts: z.array(z.object({ candidateId: id, measureId: id, value: z.number().nullable() })),
  refused: z
    .array(z.object({ candidateId: id, measureId: id, because: z.string() }))
    .describe("Not saved. Where that is all of them, the answer is 400."),
});

export type GradebookResult = z.output<typeof gradebookResult>;

export const progress = z.object({
  weeks: z.int(),
  /** One mean per week, or null where nobody had a grade yet. */
  lines: z.array(z.object({ label: z.string(), means: z.array(z.number().nullable()), graded: z.array(z.int()) })),
});

export type Progress = z.output<typeof progress>;

export const gradeHistory = z.object({
  name: z.string(),
  concerns: z.array(z.string()),
  progress,
  changes: z.array(
    z.object({ id: z.int(), at: z.date(), label: z.string(), value: z.number().nullable(), by: z.string().nullable() }),
  ),
});

export type GradeHistory = z.output<typeof gradeHistory>;

export const endingInput = z.object({
  enrolmentIds: z.array(id, "Please choose somebody.").min(1, "Please choose somebody.").max(LIMITS.pageSize),
  status: oneOf(ENDINGS, "Please choose how it ends."),
  on: calendarDate("Please enter a valid date.").optional().describe("Today if left out."),
  reason: optionalText(500),
  refund: oneOf(REFUND_DECISIONS).default("undecided").describe("For a withdrawal."),
  despiteShortfalls: z
    .boolean()
    .default(false)
    .describe("Also graduate those who fall short of the program's thresholds."),
  makeAvailable: z.boolean().default(false).describe("For graduates: make them available to employers."),
  notify: z.boolean().default(false),
});

export const endingResults = z.object({
  ended: z.int(),
  skipped: z.array(z.object({ id, name: z.string(), because: z.string() })),
});

export type EndingResults = z.output<typeof endingResults>;

export const byEnrolment = z.object({ enrolmentId: id });

export const undoInput = byEnrolment.extend({ notify: z.boolean().default(false) });

export const moveInput = byEnrolment.extend({ cohortId: z.uuid("Please choose a cohort.") });

export const refundInput = byEnrolment.extend({ refund: oneOf(REFUND_DECISIONS, "Please choose an answer.") });

export const seat = rosterEntry
  .pick({ id: true, status: true, endedAt: true, endReason: true, refund: true, movedFrom: true })
  .extend({
    cohort: z.object({
      id,
      name: z.string(),
      startsOn: z.string(),
      endsOn: z.string(),
      lastRefundOn: z.string(),
      isFree: z.boolean(),
    }),
    course: z.string(),
  });

export type Seat = z.output<typeof seat>;

const named = z.object({ id, name: z.string() });

export const trainingAttention = z.object({
  behind: z.array(named.extend({ students: z.int() })),
  atRisk: z
    .array(named.extend({ cohortId: id, cohort: z.string(), concerns: z.array(z.string()) }))
    .describe("The first ten: those whom the caller looks after, then by the number of concerns."),
  registers: z
    .array(z.object({ id, title: z.string(), start: z.date(), cohortId: id, cohort: z.string(), unmarked: z.int() }))
    .describe(
      "The last seven days' sessions that were entered with the reminder and have somebody unmarked, in the cohorts that the caller teaches.",
    ),
  toClose: z.array(named),
  refunds: z.array(named),
});

export type TrainingAttention = z.output<typeof trainingAttention>;
