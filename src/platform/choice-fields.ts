import * as z from "zod";
import { msg } from "~/platform/macros";
import { optionalText, requiredText, writtenText } from "./fields";
import type { Words } from "./words";

const MOST_CHOICES = 200;

export const choice = z.object({
  code: z.string(),
  label: writtenText,
  short: z.string().optional(),
  group: z.string().optional(),
  retired: z.literal(true).optional(),
});

export const choiceList = z.object({
  choices: z.array(choice),
  question: writtenText.optional(),
  multiple: z.boolean().optional(),
});

const label = requiredText("Please word this choice, or remove it.", 200);

const wantedChoice = z.object({
  code: optionalText(300).describe("Of the choice to reword. Answers keep pointing at it."),
  label,
  group: optionalText(60),
});

/** Each may be given by its words alone. */
export const choicesInput = z
  .array(z.union([wantedChoice, label.transform((words): z.output<typeof wantedChoice> => ({ label: words }))]))
  .max(MOST_CHOICES, `Give at most ${MOST_CHOICES} choices.`)
  .superRefine((choices, context) => {
    for (const names of [choices.map((one) => one.label.toLowerCase()), choices.map(({ code }) => code)]) {
      const repeat = names.findIndex((name, at) => name !== undefined && names.indexOf(name) < at);
      if (repeat >= 0) return context.addIssue(`“${choices[repeat]?.label}” is there twice.`);
    }
  });

/** A code of one of the school's lists, which the handler checks. */
export const choiceCode = (missing: Words = msg`Please choose from the list.`): z.ZodString =>
  requiredText(missing, 300);
