import * as z from "zod";
import { choice, choicesInput } from "~/platform/choice-fields";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { asJson, id, oneOf, requiredText, writtenText } from "~/platform/fields";
import { FIELD_AUDIENCES, FIELD_TYPES } from "./field-kinds";

const KEY = "Use up to 40 letters, digits and underscores, beginning with a letter.";

const key = z
  .string(KEY)
  .trim()
  .regex(/^[A-Za-z][\w-]{0,39}$/, KEY)
  .refine((name) => !(name in Object.prototype) && name !== "prototype", "Please choose another word.");

const changeable = {
  label: requiredText("Please enter a label.", 200),
  options: choicesInput
    .optional()
    .describe("All that are to be offered. One that is left out is retired, and keeps its answers."),
  visibility: oneOf(FIELD_AUDIENCES).optional().describe("Staff only, unless it is given."),
  editable: z.boolean().optional().describe("The person may change their answer."),
  column: z.boolean().optional().describe("It is a column of the admins' list."),
};

export const fieldInput = z.object({
  key,
  type: oneOf(FIELD_TYPES, "Please choose a type."),
  sensitive: z.boolean().default(false).describe("Kept like demographic answers. This cannot be changed."),
  ...changeable,
});

export const fieldEdit = z.object({ ...EDIT_FIELDS, key, ...changeable });

const asTyped = {
  options: asJson(choicesInput).optional(),
  editable: z.boolean().default(false),
  column: z.boolean().default(false),
};

export const fieldForm = fieldInput.extend(asTyped);

export const fieldEditForm = fieldEdit.extend(asTyped);

export const retiringInput = z.object({ key, retired: z.boolean().default(false) });

export const fieldQuestion = z.object({
  key: z.string(),
  label: writtenText,
  type: oneOf(FIELD_TYPES),
  choices: z.array(choice),
  visibility: oneOf(FIELD_AUDIENCES),
  sensitive: z.boolean(),
});

export const ownField = fieldQuestion.extend({ id, editable: z.boolean(), column: z.boolean(), retired: z.boolean() });

export type OwnField = z.output<typeof ownField>;

const scalar = z.union([z.string(), z.number(), z.boolean()]);

export const givenAnswers = z
  .record(z.string().max(40), z.union([scalar, z.array(scalar).max(200), z.file(), z.null()]))
  .describe("By the fields' keys. A choice is given by its words or its code, and a file in a multipart request.");

export type GivenAnswers = z.output<typeof givenAnswers>;

const answerFile = z.object({ name: z.string(), url: z.string() });

export const shownAnswers = z
  .record(z.string(), z.union([scalar, z.array(z.string()), answerFile, z.null()]))
  .describe("By the fields' keys. A choice is given by its words, and null is no answer.");

export type ShownAnswers = z.output<typeof shownAnswers>;

export const labelledAnswers = z.array(
  z.object({ label: writtenText, type: oneOf(FIELD_TYPES), answer: shownAnswers.valueType }),
);

export type LabelledAnswers = z.output<typeof labelledAnswers>;
