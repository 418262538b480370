import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { optionalText, requiredText, wholeNumber } from "~/platform/fields";
import { LARGEST_INTEGER } from "~/platform/limits";
import { cents, dollars } from "~/platform/money-fields";
import { MAX_EXTRA_MEASURES, SKILLS_PER_PROGRAMME } from "./labels";
import { programme } from "./schemas";

const CODE = "Use 2 to 30 letters and digits, beginning with a letter.";

const details = z.object({
  code: z
    .string(CODE)
    .trim()
    .regex(/^[A-Za-z][A-Za-z0-9]{1,29}$/, CODE),
  name: requiredText("Please enter a name."),
  graduateTitle: requiredText("Please enter what a graduate is called."),
  summary: requiredText("Please describe the program in a sentence or two.", 400),
  weeks: wholeNumber("a number of weeks", 1, 156),
  hoursPerWeek: wholeNumber("a number of hours", 1, 80),
  moodleCourseId: wholeNumber("a course id", 1, LARGEST_INTEGER).optional(),
  skills: z
    .array(requiredText("Please name this skill.", 60), "Please name five skills.")
    .length(SKILLS_PER_PROGRAMME, "Please name five skills."),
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

export const programmeInput = details.extend({ priceCents: cents }).superRefine(refuseRepeats);

export type ProgrammeInput = z.output<typeof programmeInput>;

export const programmeEdit = programmeInput.safeExtend(EDIT_FIELDS);

/** People type dollars. */
export const programmeForm = details.extend({ ...EDIT_FIELDS, priceCents: dollars }).superRefine(refuseRepeats);

export const programmeSettings = programme.extend({
  graduateTitle: z.string(),
  priceCents: z.int(),
  moodleCourseId: z.int().nullable(),
  extras: z.array(z.string().nullable()),
  hasAssessment: z.boolean(),
});

export type ProgrammeSettings = z.output<typeof programmeSettings>;
