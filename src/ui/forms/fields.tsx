import type { ReactNode } from "react";
import type { Choice } from "~/platform/choices";
import { t } from "~/platform/macros";
import { Select, type SelectProps, TextInput, type TextInputProps } from "~/ui/kit/inputs";
import { Checkbox, type TickProps } from "~/ui/kit/ticks";
import { useFormState } from "./action-form";

export type Named<Props> = Props & { name: string; label: ReactNode };

export function TextField({ name, defaultValue, ...props }: Named<TextInputProps>): ReactNode {
  const { sent, ...field } = useFormState().field(name);
  return <TextInput {...field} defaultValue={sent ?? defaultValue} {...props} />;
}

/** A text input with a mail keyboard. type="email" would rewrite or reject what was typed before we could explain. */
export function EmailField(props: Named<TextInputProps>): ReactNode {
  return <TextField inputMode="email" autoComplete="email" autoCapitalize="none" spellCheck={false} {...props} />;
}

export interface Option {
  value: string;
  label: string;
}

/** Options from a table of labels, or from a list of words that are their own labels. */
export function optionsOf(labels: Record<string, string> | readonly string[]): Option[] {
  if (Array.isArray(labels)) return labels.map((label) => ({ value: label, label }));
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

export function choiceOptions(choices: Choice[]): Option[] {
  return choices.map(({ code, label }) => ({ value: code, label }));
}

type SelectFieldProps = Named<SelectProps> & { options: Option[]; placeholder?: string | null };

export function SelectField({
  name,
  options,
  placeholder = t`Select`,
  defaultValue,
  ...props
}: SelectFieldProps): ReactNode {
  const { sent, ...field } = useFormState().field(name);
  const data = placeholder === null ? options : [{ value: "", label: placeholder }, ...options];
  return <Select {...field} data={data} defaultValue={sent ?? defaultValue} {...props} />;
}

export function CheckboxField({ name, defaultChecked, ...props }: Named<TickProps>): ReactNode {
  const { sent, ...field } = useFormState().field(name);
  return (
    <Checkbox
      {...field}
      aria-invalid={Boolean(field.error)}
      defaultChecked={sent === "on" || defaultChecked}
      {...props}
    />
  );
}

/** Goes with `honeypot` in the form's schema. */
export function Honeypot(): ReactNode {
  return <input type="text" name="fax" hidden autoComplete="off" />;
}
