import { Checkbox, Group, Radio, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import type { ImportReport } from "~/features/spreadsheets/schemas";
import { formatCount } from "~/platform/ratio";
import { LEGACY_ENCODINGS } from "~/platform/sheet-values";
import { Notice } from "~/ui/surfaces";

interface ChoiceProps<Value> {
  report: ImportReport;
  chosen: Value | undefined;
  onChange(chosen: Value): void;
}

export function TabChoice({ report: { tabs }, chosen, onChange }: ChoiceProps<string[]>): ReactNode {
  if (tabs.length < 2) return null;
  const read = chosen ?? tabs.flatMap((tab) => (tab.read ? tab.name : []));
  return (
    <Notice tone={chosen ? undefined : "warm"} title={`${tabs.length} tabs hold people`}>
      <Checkbox.Group label="Tabs to import" value={read} onChange={(names) => names.length > 0 && onChange(names)}>
        <Stack gap="xs" mt="xs">
          {tabs.map(({ name, people }) => (
            <Checkbox key={name} value={name} label={`${name} (${formatCount(people)})`} />
          ))}
        </Stack>
      </Checkbox.Group>
    </Notice>
  );
}

export function EncodingChoice({ report: { encoding }, chosen, onChange }: ChoiceProps<string>): ReactNode {
  if (!encoding) return null;
  return (
    <Notice tone={chosen ? undefined : "warm"} title="Do these accents look right?">
      <p>
        <strong>{encoding.samples.join(" · ")}</strong>
      </p>
      <Radio.Group
        mt="xs"
        label="The file is not Unicode. Read it as"
        description="If neither looks right, save it as CSV UTF-8 and choose it again."
        value={chosen ?? encoding.assumed}
        onChange={onChange}
      >
        <Group mt="xs">
          {Object.entries(LEGACY_ENCODINGS).map(([value, label]) => (
            <Radio key={value} value={value} label={label} />
          ))}
        </Group>
      </Radio.Group>
    </Notice>
  );
}
