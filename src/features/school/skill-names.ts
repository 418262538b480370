import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { id, optionalText, requiredText } from "~/platform/fields";

const MOST_ALIASES = 20;

export const skillAliasesInput = z.object({
  ...EDIT_FIELDS,
  id: id.optional().describe("Of the skill to change."),
  name: requiredText("Please enter the skill.", 60),
  aliases: z
    .array(requiredText("Please enter this spelling.", 60))
    .min(1, "Please enter at least one other spelling.")
    .max(MOST_ALIASES, `Enter at most ${MOST_ALIASES} spellings.`),
});

/** The form takes the spellings as one line. */
export const skillAliasesForm = skillAliasesInput.extend({
  aliases: optionalText(1300).transform((line = "") => line.split(",").flatMap((alias) => alias.trim() || [])),
});

export const skillAliases = z.object({ id, name: z.string(), aliases: z.array(z.string()) });

export type SkillAliases = z.output<typeof skillAliases>;
