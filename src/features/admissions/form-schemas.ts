import * as z from "zod";
import { track } from "~/features/assessments/schemas";
import { fieldQuestion } from "~/features/school/field-schemas";
import { choiceCode } from "~/platform/choice-fields";
import { normalized, parseWebAddress } from "~/platform/contact-fields";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { asJson, byId, id, optionalText, requiredText, writtenText } from "~/platform/fields";

const blockKey = z.string().max(60).describe("A built-in block, or `fields.` and a field's key.");

const formBlock = z.object({
  key: blockKey,
  required: z.boolean().default(false),
  help: optionalText(500),
  when: z
    .object({ key: blockKey, is: z.array(choiceCode()).min(1, "Tick the answers for which it is asked.").max(200) })
    .optional()
    .describe("It is asked only if that earlier block has one of these answers, by their codes."),
});

export type FormBlock = z.output<typeof formBlock>;

/** @english */
const formPage = z.object({
  title: requiredText("Please give the page a title."),
  lead: optionalText(500),
  blocks: z.array(formBlock).max(50, "Put at most 50 questions on a page."),
});

export type FormPage = z.output<typeof formPage>;

const formPages = z.array(formPage).min(1, "A form needs a page.").max(12, "Use at most 12 pages.");

export const byForm = z.object({ course: requiredText("Please choose a program."), track });

export const formInput = byForm.extend({
  ...EDIT_FIELDS,
  pages: formPages,
  publish: z.boolean().default(false).describe("Without it, they are kept as a draft."),
});

export const formEditorForm = formInput.extend({
  pages: asJson(formPages, ([page]) => (page === undefined ? "" : `Page ${Number(page) + 1}: `)),
});

export const applicationForm = z.object({
  id: id.nullable().describe("Of this version. Null for a draft."),
  course: z.string(),
  track,
  assessed: z.boolean().describe("The program has an assessment."),
  campuses: z
    .array(z.object({ id, name: writtenText }))
    .describe("Of its cohorts that are not over. Of several, the applicant may choose one."),
  pages: z.array(formPage),
  fields: z.array(fieldQuestion),
});

export type ApplicationForm = z.output<typeof applicationForm>;

export const editableForm = applicationForm.extend({
  courseName: z.string(),
  version: z.int().nullable(),
  hasDraft: z.boolean(),
});

export type EditableForm = z.output<typeof editableForm>;

const origin = normalized("Please give a site's address, such as https://www.example.org.", (text) => {
  const url = URL.canParse(text) && /^https?:/i.test(text) ? new URL(text) : parseWebAddress(text);
  return url && /^[a-z\d.-]+$/.test(url.hostname) ? url.origin : undefined;
});

export const embedInput = z.object({
  ...EDIT_FIELDS,
  embedOrigins: z.array(origin).max(20, "List at most 20 sites.").default([]),
});

export const embedForm = embedInput.extend({
  embedOrigins: z
    .string()
    .default("")
    .transform((lines, context) => {
      const { data, error } = embedInput.shape.embedOrigins.safeParse(lines.split(/[\s,]+/).filter(Boolean));
      if (error) context.addIssue(error.issues[0]?.message ?? "");
      return data ?? z.NEVER;
    }),
});

export const pagesReached = byId.extend({ from: z.int().min(0).max(12), to: z.int().min(0).max(12) });

export const dropOff = z.object({
  version: z.int(),
  since: z.date(),
  sent: z.int(),
  pages: z.array(
    z.object({ title: z.string(), reached: z.int(), gaveUp: z.int().describe("Or have not gone on yet.") }),
  ),
});

export type DropOff = z.output<typeof dropOff>;
