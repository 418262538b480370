import { Checkbox, Group, NumberInput } from "@mantine/core";
import { uuidv4 } from "lib0/random";
import type { ReactNode } from "react";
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
  return (
    <NumberInput
      label={label}
      size="md"
      hideControls
      allowDecimal={!whole}
      defaultValue={value ?? ""}
      maw="14rem"
      onValueChange={({ floatValue }) => onChange(floatValue)}
    />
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
  return (
    <Checkbox.Group
      label={label}
      description={description}
      value={value.filter((one) => options.some((option) => option.value === one))}
      onChange={onChange}
    >
      <Group gap="sm" mt="xs">
        {options.map((option) => (
          <Checkbox key={option.value} {...option} />
        ))}
      </Group>
    </Checkbox.Group>
  );
}
