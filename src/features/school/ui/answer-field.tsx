import type { ReactNode } from "react";
import { choicesOf } from "~/features/school/field-choices";
import type { FieldQuestion, FieldType } from "~/features/school/field-kinds";
import { offered } from "~/platform/choices";
import { ChoiceField } from "~/ui/forms/choice-field";
import { choiceOptions, SelectField, TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";

interface AnswerFieldProps {
  field: FieldQuestion;
  label?: string;
  description?: string | undefined;
  /** As they are kept. */
  values: string[];
}

const INPUTS: Partial<Record<FieldType, object>> = {
  number: { inputMode: "decimal", autoComplete: "off" },
  date: { type: "date" },
  phone: { type: "tel" },
};

/** Asks one of the school's own fields, unless that is a file. */
export function AnswerField({ field, label = field.label, description, values }: AnswerFieldProps): ReactNode {
  const named = { name: `fields.${field.key}`, label, description };
  const options = choiceOptions(offered({ choices: choicesOf(field) }, ...values));
  const [defaultValue = ""] = values;
  if (field.type === "choices") return <ChoiceField {...named} multiple options={options} initial={values} />;
  if (field.type === "choice" || field.type === "yesNo")
    return <SelectField {...named} options={options} defaultValue={defaultValue} />;
  if (field.type === "longText" || field.type === "address")
    return <TextareaField {...named} rows={field.type === "address" ? 2 : 4} defaultValue={defaultValue} />;
  return <TextField {...named} {...INPUTS[field.type]} defaultValue={defaultValue} />;
}
