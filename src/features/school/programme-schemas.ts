import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { oneOf, optionalText, paragraphs, requiredText, wholeNumber } from "~/platform/fields";
import { LARGEST_INTEGER } from "~/platform/limits";
import { cents } from "~/platform/money-fields";
import { FORMATS, MAX_EXTRA_MEASURES, MAX_FACTS, MAX_SKILLS_TAUGHT } from "./labels";
import { programme } from "./schemas";

const CODE = "Use 2 to 30 letters and digits, beginning with a letter.";

const NO_SKILL = `Please name from 1 to ${MAX_SKILLS_TAUGHT} skills.`;

const fact = z.object({
  title: requiredText("Please enter a heading."),
  text: requiredText("Please enter its text.", 600),
});

const details = z.object({
  code: z
    .string(CODE)
    .trim()
    .regex(/^[A-Za-z][A-Za-z0-9]{1,29}$/, CODE),
  name: requiredText("Please enter a name."),
  graduateTitle: requiredText("Please enter what a graduate is called."),
  format: oneOf(FORMATS).nullish(),
  formatNote: optionalText(60).nullable().describe("Said in place of the format's name."),
  description: paragraphs(5000).nullable(),
  facts: z.array(fact).max(MAX_FACTS).optional(),
  summary: requiredText("Please describe the program in a sentence or two.", 400),
  weeks: wholeNumber("a number of weeks", 1, 156),
  hoursPerWeek: wholeNumber("a number of hours", 1, 80),
  moodleCourseId: wholeNumber("a course id", 1, LARGEST_INTEGER).optional(),
  skills: z
    .array(optionalText(60).nullable(), NO_SKILL)
    .refine((skills) => skills.some(Boolean), NO_SKILL)
    .refine(
      (skills) => skills.length <= 2 * MAX_SKILLS_TAUGHT && skills.filter(Boolean).length <= MAX_SKILLS_TAUGHT,
      NO_SKILL,
    )
    .describe("Each keeps its place, which ties it to its grades. An empty place removes its skill."),
  weights: z
    .array(wholeNumber("a weight", 1, 100).nullish())
    .max(2 * MAX_SKILLS_TAUGHT)
    .optional()
    .describe("Of the skills, by place. A new one weighs 1."),
  /** Each keeps its place, which ties it to its grades. An empty place is unused. */
  extras: z.array(optionalText(60).nullable()).max(MAX_EXTRA_MEASURES).default([]),
});

/** A spreadsheet's columns are matched to measures by name. */
function refuseRepeats(
  { skills, extras }: Pick<z.output<typeof details>, "skills" | "extras">,
  context: z.RefinementCtx,
): void {
  const seen = new Set(["overall"]);
  for (const [field, labels] of Object.entries({ skills, extras })) {
    for (const [index, label] of labels.entries()) {
      if (!label) continue;
      const folded = label.toLowerCase();
      if (seen.has(folded))
        context.addIssue({ code: "custom", path: [field, index], message: "Each needs a name of its own." });
      seen.add(folded);
    }
  }
}

export const programmeInput = details
  .extend({ priceCents: cents.nullish().describe("0 or null for a free program.") })
  .superRefine(refuseRepeats);

export type ProgrammeInput = z.output<typeof programmeInput>;

export const programmeEdit = programmeInput.safeExtend(EDIT_FIELDS);

/** People type whole units, and leave a free program's price empty. */
export const programmeForm = details
  .extend({ ...EDIT_FIELDS, priceCents: cents.default(0), facts: z.array(fact).max(MAX_FACTS).default([]) })
  .superRefine(refuseRepeats);

export const programmeSettings = programme.extend({
  graduateTitle: z.string(),
  weights: z.array(z.int()),
  archived: z.boolean(),
  moodleCourseId: z.int().nullable(),
  extras: z.array(z.string().nullable()),
  hasAssessment: z.boolean(),
});

export type ProgrammeSettings = z.output<typeof programmeSettings>;

export const archivingInput = z.object({
  code: requiredText("Please choose a program."),
  archived: z.boolean().default(false),
});
