import * as z from "zod";
import { id, oneOf, optionalText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { LEGACY_ENCODINGS } from "~/platform/sheet-values";
import { upload } from "~/platform/upload-fields";
import { DATE_ORDERS } from "./columns";

export const importInput = z.object({
  file: upload("Please choose a CSV or XLSX file.", LIMITS.sheetBytes),
  dryRun: z.boolean().default(false).describe("Only check, and say what would happen."),
  mapping: z
    .array(z.string().max(200))
    .max(1000)
    .optional()
    .describe("Each column's target, in place of the guessed `columns[].target`."),
  course: optionalText().describe("For new people whose row names no program. Without it, the first."),
  dateOrder: oneOf(DATE_ORDERS).optional().describe("For a sheet whose dates do not show it."),
  tabs: z
    .array(z.string().max(200))
    .max(1000)
    .optional()
    .describe("The workbook's tabs to import, by name. Without it, the first with the most known headings."),
  encoding: oneOf(LEGACY_ENCODINGS).optional().describe("For a CSV file that is not Unicode, in place of the guess."),
  skipRows: z
    .string()
    .max(100_000)
    .regex(/^(\d+:)?\d+(,(\d+:)?\d+)*$/, "Give row numbers, separated by commas.")
    .optional()
    .describe(
      "Rows to leave out, such as `5,8`. Where several tabs are read, `2:5` is row 5 of the report's second tab.",
    ),
  invite: z.boolean().default(false).describe("Mail an invitation to everybody in the sheet who has no account."),
  includeErased: z
    .boolean()
    .default(false)
    .describe("Also import the rows of people who were erased. Without it they are held back."),
});

export type ImportInput = z.output<typeof importInput>;

export const sheetInput = importInput.omit({ course: true, invite: true, includeErased: true });

export type SheetInput = z.output<typeof sheetInput>;

const place = { row: z.int(), tab: z.string().optional().describe("Given when several tabs are read.") };

const rowProblem = z.object({
  ...place,
  message: z.string(),
  blocks: z.boolean().describe("False for something that was passed over or assumed, which does not stop the import."),
});

export type RowProblem = z.output<typeof rowProblem>;

const difference = z.object({ label: z.string(), from: z.string(), to: z.string() });

export type Difference = z.output<typeof difference>;

export const importReport = z.object({
  imported: z.boolean().describe("False after a dry run, and when an error blocked it. Then nothing was changed."),
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  errors: z.array(rowProblem).describe("The first 1,000."),
  errorCount: z.int(),
  blocked: z.boolean(),
  headerRow: z.int().describe("An error in this row is about the sheet as a whole."),
  columns: z.array(z.object({ heading: z.string(), target: z.string(), sample: z.string() })),
  tabs: z
    .array(z.object({ name: z.string(), people: z.int(), read: z.boolean() }))
    .describe("Every visible tab of a workbook that holds people."),
  encoding: z
    .object({ assumed: oneOf(LEGACY_ENCODINGS), samples: z.array(z.string()) })
    .optional()
    .describe("For a file that is not Unicode: how it was read, and some values that depend on that."),
  skills: z.array(z.string()).describe("A target may also be `grade:` and one of these."),
  fields: z.array(z.object({ key: z.string(), label: z.string() })).describe("Or `field:` and one of these keys."),
  preview: z
    .array(z.object({ ...place, values: z.record(z.string(), z.string()) }))
    .describe("The first rows, as they were understood."),
  changes: z
    .array(
      z.object({
        ...place,
        name: z.string(),
        email: z.string(),
        isNew: z.boolean(),
        differences: z.array(difference),
      }),
    )
    .describe("In a dry run: everybody who would be added or changed, the latter with old beside new."),
  newCohorts: z.array(z.object({ name: z.string(), courseName: z.string(), startsOn: z.string(), endsOn: z.string() })),
  heldBack: z.int().describe("How many rows have the address of somebody who was erased."),
});

export type ImportReport = z.output<typeof importReport>;

export const importEvent = z.object({
  done: z.int(),
  total: z.int(),
  report: importReport.optional(),
  refusal: z.string().optional(),
});

export type ImportEvent = z.output<typeof importEvent>;

export const attendanceSheet = sheetInput.extend({ id: id.describe("The cohort.") });
