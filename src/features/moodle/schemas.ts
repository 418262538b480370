import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { id, requiredText } from "~/platform/fields";
import { LARGEST_INTEGER } from "~/platform/limits";
import { msg } from "~/platform/macros";
import { saying } from "~/platform/words";

const MOODLE_ID = "Please enter a whole number, as Moodle shows it after id= in the address.";

const moodleId = z.int(MOODLE_ID).min(1, MOODLE_ID).max(LARGEST_INTEGER, MOODLE_ID);

const course = requiredText("Please choose a program.");

export const roleInput = z.object({ roleId: moodleId });

export const courseInput = z.object({
  course,
  courseId: moodleId.optional().describe("Without it, the program does not use Moodle."),
});

export const mappingInput = z.object({
  ...EDIT_FIELDS,
  course,
  items: z.array(z.object({ itemId: moodleId, measureId: id.optional() })).max(2000, "Send at most 2,000 items."),
});

export const sendInput = z.object({
  withoutSeat: z.boolean().default(false).describe("Also those who passed or were added, and have had no seat."),
});

export const passwordInput = z.object({
  password: z
    .string(saying(msg`Please enter a password.`))
    .min(8, saying(msg`Use at least 8 characters.`))
    .max(128, saying(msg`Use at most 128 characters.`)),
});

const programmeLink = z.object({
  course: z.string(),
  name: z.string(),
  courseId: z.int().nullable(),
  measures: z.array(z.object({ id, label: z.string(), fed: z.boolean(), isOverall: z.boolean() })),
  items: z.array(
    z.object({
      itemId: z.int(),
      name: z.string(),
      measureId: id.nullable(),
      chosen: z.boolean(),
      state: z.enum(["read", "unscaled", "missing", "withheld"]),
    }),
  ),
  pull: z
    .object({
      pulledAt: z.date().nullable(),
      students: z.int(),
      changed: z.int(),
      strangers: z.array(z.int()),
      absent: z.int(),
      failure: z.string().nullable(),
    })
    .nullable(),
});

export type ProgrammeLink = z.output<typeof programmeLink>;

export const moodleOverview = z.object({
  /** Null when Moodle is not configured. */
  url: z.string().nullable(),
  roleId: z.int(),
  pulling: z.boolean(),
  accounts: z.object({
    linked: z.int(),
    /** Updates that are about to be tried, and those whose last try failed. */
    queued: z.int(),
    failed: z.int(),
    /** Who has earned an account and has none. */
    lackingWithSeat: z.int(),
    lackingWithoutSeat: z.int(),
  }),
  /** `name` is null for somebody who was erased. */
  stuck: z.array(z.object({ id, candidateId: id, name: z.string().nullable(), failure: z.string() })),
  programmes: z.array(programmeLink),
});

export type MoodleOverview = z.output<typeof moodleOverview>;

const finding = z.object({ subject: z.string(), verdict: z.enum(["fine", "problem", "unknown"]), detail: z.string() });

export type Finding = z.output<typeof finding>;

export const connectionReport = z.object({ findings: z.array(finding) });

export type ConnectionReport = z.output<typeof connectionReport>;
