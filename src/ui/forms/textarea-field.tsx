import type { ReactNode } from "react";
import { Textarea, type TextareaProps } from "~/ui/kit/inputs";
import { useFormState } from "./action-form";
import type { Named } from "./fields";

export function TextareaField({ name, defaultValue, ...props }: Named<TextareaProps>): ReactNode {
  const { sent, ...field } = useFormState().field(name);
  return <Textarea {...field} rows={5} defaultValue={sent ?? defaultValue} {...props} />;
}
