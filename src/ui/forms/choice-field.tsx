import { type ReactNode, useId } from "react";
import { Caption } from "~/ui/kit/inputs";
import { useFormState } from "./action-form";
import type { Option } from "./fields";
import classes from "./forms.module.css";

interface ChoiceFieldProps {
  name: string;
  label: string;
  description?: string | undefined;
  options: Option[];
  multiple?: boolean;
  initial?: string[];
  onChoose?(value: string): void;
}

/** Radio buttons or checkboxes, drawn as pills. */
export function ChoiceField({
  name,
  label,
  description,
  options,
  multiple,
  initial = [],
  onChoose,
}: ChoiceFieldProps): ReactNode {
  const id = useId();
  const { error } = useFormState().field(name);
  return (
    <fieldset className={classes.choices} aria-describedby={error && `${id}-error`}>
      <legend>{label}</legend>
      {description && <Caption kind="description">{description}</Caption>}
      <div>
        {options.map(({ value, label: text }) => (
          <label key={value} className={classes.pill}>
            <input
              type={multiple ? "checkbox" : "radio"}
              name={name}
              value={value}
              defaultChecked={initial.includes(value)}
              aria-invalid={Boolean(error)}
              onChange={() => onChoose?.(value)}
            />
            {text}
          </label>
        ))}
      </div>
      {error && (
        <Caption kind="error" of={id}>
          {error}
        </Caption>
      )}
    </fieldset>
  );
}
