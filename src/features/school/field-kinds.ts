import type { Choice } from "~/platform/choices";
import { labelIn } from "~/platform/choices";
import { formatDate } from "~/platform/time";
import { choicesOf } from "./field-choices";
// The fields of a person that a school defines. Whatever its type, an answer is kept as a list of texts.

export const FIELD_TYPES = {
  text: "Text",
  longText: "Long text",
  number: "Number",
  date: "Date",
  yesNo: "Yes or no",
  choice: "One choice",
  choices: "Several choices",
  phone: "Phone number",
  address: "Address",
  file: "File",
} as const;

export type FieldType = keyof typeof FIELD_TYPES;

export const FIELD_AUDIENCES = {
  staff: "Staff only",
  person: "Staff and the person",
  profile: "On their profile, for employers too",
} as const;

export type FieldAudience = keyof typeof FIELD_AUDIENCES;

/** What it takes to ask a field, and to read its answer. */
export interface FieldQuestion {
  key: string;
  label: string;
  type: FieldType;
  choices: Choice[];
  visibility: FieldAudience;
  sensitive: boolean;
}

export const hasChoices = (type: FieldType): boolean => type === "choice" || type === "choices";

/** A file's answer is its id, which says nothing. */
export function inWords(field: FieldQuestion, values: string[]): string {
  if (field.type === "date") return values.map((day) => formatDate(day)).join();
  return values.map((value) => labelIn({ choices: choicesOf(field) }, value)).join("; ");
}

/** Those that have an answer, for showing. */
export function labelled<Answer>(
  asked: FieldQuestion[],
  answers: Record<string, Answer | null>,
): { label: string; type: FieldType; answer: Answer }[] {
  return asked.flatMap(({ key, label, type }) => {
    const answer = answers[key] ?? null;
    return answer === null ? [] : { label, type, answer };
  });
}
