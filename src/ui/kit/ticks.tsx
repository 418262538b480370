import { type ReactNode, useId } from "react";
import { type PartProps, placed } from "./box";
import { Caption, type Captions, describedBy } from "./inputs";

export type TickProps = PartProps<"input", Captions>;

function Tick({ id: given, label, description, error, ...props }: TickProps): ReactNode {
  const own = useId();
  const [id, [frame, rest]] = [given ?? own, placed(props, "tick")];
  return (
    <div {...frame}>
      <input {...describedBy(id, { description, error })} {...rest} />
      {label && (
        <div>
          <label htmlFor={id}>{label}</label>
          <Caption kind="description" of={id}>
            {description}
          </Caption>
          <Caption kind="error" of={id}>
            {error}
          </Caption>
        </div>
      )}
    </div>
  );
}

export function Checkbox(props: TickProps): ReactNode {
  return <Tick type="checkbox" {...props} />;
}

export function Radio(props: TickProps): ReactNode {
  return <Tick type="radio" {...props} />;
}

export function Switch(props: TickProps): ReactNode {
  return <Tick type="checkbox" role="switch" {...props} />;
}

/** Ticks or fields that answer one question. */
export function FieldGroup({
  label,
  description,
  children,
}: Omit<Captions, "error"> & { children: ReactNode }): ReactNode {
  return (
    <fieldset className="field">
      <legend className="field-label">{label}</legend>
      <Caption kind="description">{description}</Caption>
      {children}
    </fieldset>
  );
}
