import * as z from "zod";
import type { Choice } from "~/platform/choices";
import { offered } from "~/platform/choices";
import { phoneNumber } from "~/platform/contact-fields";
import { calendarDate, optionalText, paragraphs } from "~/platform/fields";
import { withoutInvisibleMarks } from "~/platform/invisible-marks";
import { msg, t } from "~/platform/macros";
import { readYesNo } from "~/platform/sheet-values";
import { saying } from "~/platform/words";
import { choicesOf } from "./field-choices";
import type { FieldQuestion, FieldType } from "./field-kinds";

/** As a form, a script or a spreadsheet gives it. */
export function textsOf(given: unknown): string[] {
  return [given]
    .flat()
    .flatMap((item) =>
      ["string", "number", "boolean"].includes(typeof item) ? withoutInvisibleMarks(String(item)).trim() || [] : [],
    );
}

const NUMBER = msg`Please enter a number, such as 1250 or 2.5.`;

const number = z
  .string()
  .regex(/^-?(\d{1,15}|[1-9]\d{0,2}(,\d{3}){1,4})(\.\d{1,6})?$/, saying(NUMBER))
  .refine(
    (text) => text.replace(/\D/g, "").length <= 15,
    saying(msg`Use at most 15 digits. For a longer code, use a field of text.`),
  )
  .transform((text) => String(Number(text.replaceAll(",", ""))));

const TEXTS: Partial<Record<FieldType, z.ZodType<string | undefined>>> = {
  text: optionalText(200),
  longText: paragraphs(5000),
  address: paragraphs(400),
  phone: phoneNumber(),
  date: calendarDate(msg`Please enter a valid date.`),
  number,
};

function chosen(field: FieldQuestion, text: string): Choice | undefined {
  const choices = choicesOf(field);
  if (field.type === "yesNo") return readYesNo(text) === undefined ? undefined : choices[readYesNo(text) ? 0 : 1];
  const sameWords = ({ label }: Choice): boolean => label.toLowerCase() === text.toLowerCase();
  return choices.find(({ code }) => code === text) ?? offered({ choices }).find(sameWords) ?? choices.find(sameWords);
}

export type Checked = { values: string[]; problem?: never } | { problem: string; values?: never };

/** The one rule for an answer, whichever door it comes through. No texts make no answer. */
export function checkAnswer(field: FieldQuestion, texts: string[]): Checked {
  if (texts.length === 0) return { values: [] };
  if (field.type === "file") return { problem: t`Please upload a file.` };
  if (texts.length > 1 && field.type !== "choices") return { problem: t`Please give one answer.` };
  const schema = TEXTS[field.type];
  if (schema) {
    const { data = "", error } = schema.safeParse(texts[0]);
    return error ? { problem: error.issues[0]?.message ?? "" } : { values: [data] };
  }
  const picked = texts.map((text) => chosen(field, text));
  if (picked.includes(undefined)) {
    const labels = offered({ choices: choicesOf(field) }).map(({ label }) => label);
    return { problem: t`Please choose from: ${labels.join("; ")}.` };
  }
  return { values: choicesOf(field).flatMap((choice) => (picked.includes(choice) ? choice.code : [])) };
}
