import * as z from "zod";
import { textsOf } from "~/features/school/field-answers";
import type { GivenAnswers } from "~/features/school/field-schemas";
import { fieldQuestion, givenAnswers, shownAnswers } from "~/features/school/field-schemas";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { id } from "~/platform/fields";

export const answersInput = z.object({
  ...EDIT_FIELDS,
  id,
  fields: givenAnswers.default({}),
  clear: z.array(z.string()).default([]).describe("The keys of fields whose file or sensitive answer is to go."),
});

/** A form sends one ticked box as a text, and a file input that was left alone as an empty file. */
export const formAnswers = z
  .record(z.string(), z.unknown())
  .default({})
  .transform((given): GivenAnswers => {
    const isLeftAlone = (raw: unknown): boolean => raw instanceof File && raw.size === 0 && !raw.name;
    const entries = Object.entries(given).filter(
      ([, raw]) => !isLeftAlone(raw) && (raw instanceof File || textsOf(raw).length > 0),
    );
    return Object.fromEntries(entries.map(([key, raw]) => [key, raw instanceof File ? raw : textsOf(raw)]));
  });

export const answersForm = answersInput.extend({ fields: formAnswers });

export const fieldSheet = z.object({
  items: z.array(
    fieldQuestion.extend({
      editable: z.boolean().describe("By the caller."),
      values: z.array(z.string()).describe("As they are kept. Empty for a sensitive field, whatever its answer."),
      answer: shownAnswers.valueType,
    }),
  ),
});

export type FieldSheet = z.output<typeof fieldSheet>["items"];
