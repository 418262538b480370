import { type CSSProperties, type ElementType, type ReactNode, useId } from "react";
import { type PartProps, placed } from "./box";

export interface Captions {
  label?: ReactNode;
  description?: ReactNode;
  error?: ReactNode;
}

interface Described {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby": string | undefined;
}

/** What ties a control to its captions, for a screen reader. */
export function describedBy(id: string, { description, error }: Captions): Described {
  const ids = [error && `${id}-error`, description && `${id}-description`].filter(Boolean).join(" ");
  return { id, "aria-invalid": Boolean(error), "aria-describedby": ids || undefined };
}

export function Caption({
  kind,
  of,
  children,
}: {
  kind: "description" | "error";
  of?: string | undefined;
  children: ReactNode;
}): ReactNode {
  if (!children) return null;
  return (
    <p id={of && `${of}-${kind}`} className={`field-${kind}`}>
      {children}
    </p>
  );
}

/** A label, a description and an error around a control, whose id is `of`. Without one, they are around several. */
export function Labelled({
  of,
  label,
  description,
  error,
  children,
  ...props
}: PartProps<"div", Captions & { of?: string }>): ReactNode {
  const [frame, rest] = placed(props, "field");
  const Label = of ? "label" : "div";
  return (
    <div {...frame} {...rest}>
      {label && (
        <Label className="field-label" htmlFor={of}>
          {label}
        </Label>
      )}
      <Caption kind="description" of={of}>
        {description}
      </Caption>
      {children}
      <Caption kind="error" of={of}>
        {error}
      </Caption>
    </div>
  );
}

interface Control extends Captions {
  /** The usual one has 16 px text, below which phones zoom in on focus. */
  size?: "xs" | "sm" | undefined;
  leftSection?: ReactNode;
  rightSection?: ReactNode;
  sectionWidth?: string;
  /** For a field in a row, whose control should stay level with its neighbors. */
  describedBelow?: boolean;
}

function Field({
  as: Element,
  id: given,
  label,
  description,
  error,
  size,
  leftSection,
  rightSection,
  sectionWidth,
  describedBelow,
  ...props
}: Control & { as: ElementType; id?: string | undefined; className?: string | undefined }): ReactNode {
  const own = useId();
  const [id, [frame, rest]] = [given ?? own, placed(props, size)];
  const control = <Element className="control" {...describedBy(id, { description, error })} {...rest} />;
  return (
    <Labelled {...frame} of={id} label={label} description={!describedBelow && description} error={error}>
      {leftSection || rightSection ? (
        <div className="adorned" style={{ "--aside": sectionWidth } as CSSProperties}>
          {leftSection && <span>{leftSection}</span>}
          {control}
          {rightSection && <span>{rightSection}</span>}
        </div>
      ) : (
        control
      )}
      {describedBelow && (
        <Caption kind="description" of={id}>
          {description}
        </Caption>
      )}
    </Labelled>
  );
}

export type TextInputProps = PartProps<"input", Control>;

export function TextInput(props: TextInputProps): ReactNode {
  return <Field as="input" {...props} />;
}

export type TextareaProps = PartProps<"textarea", Captions & { /** It grows with its text. */ autosize?: boolean }>;

export function Textarea({ autosize, rows = 2, style, ...props }: TextareaProps): ReactNode {
  const grown = autosize && { "data-grows": "", style: { ...style, "--rows": rows } };
  return <Field as="textarea" {...{ rows, style, ...props, ...grown }} />;
}

type Choice = string | { value: string; label: string; disabled?: boolean };

export type SelectProps = PartProps<
  "select",
  Control & { data?: readonly (Choice | { group: string; items: Choice[] })[] }
>;

function drawOptions(data: NonNullable<SelectProps["data"]>): ReactNode {
  return data.map((one) => {
    if (typeof one === "string") return <option key={one}>{one}</option>;
    if ("group" in one)
      return (
        <optgroup key={one.group} label={one.group}>
          {drawOptions(one.items)}
        </optgroup>
      );
    return (
      <option key={one.value} value={one.value} disabled={one.disabled}>
        {one.label}
      </option>
    );
  });
}

export function Select({ data = [], ...props }: SelectProps): ReactNode {
  return <Field as="select" {...{ ...props, children: drawOptions(data) }} />;
}
