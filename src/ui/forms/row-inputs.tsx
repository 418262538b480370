import { uuidv4 } from "lib0/random";
import type { ReactNode } from "react";
import { type ChangeEvent, useState } from "react";
import { TextInput } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { Checkbox, FieldGroup } from "~/ui/kit/ticks";
import type { Option } from "./fields";

export const newPartId = (): string => uuidv4().slice(0, 8);

export function NumberPart({
  label,
  value,
  onChange,
  whole,
}: {
  label: string;
  value: number | undefined;
  onChange(value: number | undefined): void;
  whole?: boolean;
}): ReactNode {
  const [typed, setTyped] = useState(String(value ?? ""));
  function change({ target }: ChangeEvent<HTMLInputElement>): void {
    const text = target.value.trim();
    if (!(whole ? /^-?\d*$/ : /^-?\d*\.?\d*$/).test(text)) return;
    setTyped(text);
    onChange(/\d/.test(text) ? Number(text) : undefined);
  }
  return (
    <TextInput label={label} inputMode={whole ? "numeric" : "decimal"} value={typed} maw="14rem" onChange={change} />
  );
}

export function Ticks({
  label,
  description,
  options,
  value,
  onChange,
}: {
  label: string;
  description?: string;
  options: Option[];
  value: string[];
  onChange(value: string[]): void;
}): ReactNode {
  const ticked = value.filter((one) => options.some((option) => option.value === one));
  const toggle = (one: string): void =>
    onChange(ticked.includes(one) ? ticked.filter((other) => other !== one) : [...ticked, one]);
  return (
    <FieldGroup label={label} description={description}>
      <Group gap="sm" mt={6}>
        {options.map((option) => (
          <Checkbox
            key={option.value}
            {...option}
            checked={ticked.includes(option.value)}
            onChange={() => toggle(option.value)}
          />
        ))}
      </Group>
    </FieldGroup>
  );
}
