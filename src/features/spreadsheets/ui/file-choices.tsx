import type { ReactNode } from "react";
import type { ImportReport } from "~/features/spreadsheets/schemas";
import { formatCount } from "~/platform/ratio";
import { LEGACY_ENCODINGS } from "~/platform/sheet-values";
import { Ticks } from "~/ui/forms/row-inputs";
import { Group } from "~/ui/kit/layout";
import { FieldGroup, Radio } from "~/ui/kit/ticks";
import { Notice } from "~/ui/notice";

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
      <Ticks
        label="Tabs to import"
        options={tabs.map(({ name, people }) => ({ value: name, label: `${name} (${formatCount(people)})` }))}
        value={read}
        onChange={(names) => names.length > 0 && onChange(names)}
      />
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
      <FieldGroup
        label="The file is not Unicode. Read it as"
        description="If neither looks right, save it as CSV UTF-8 and choose it again."
      >
        <Group mt="xs">
          {Object.entries(LEGACY_ENCODINGS).map(([value, label]) => (
            <Radio
              key={value}
              name="readAs"
              label={label}
              checked={value === (chosen ?? encoding.assumed)}
              onChange={() => onChange(value)}
            />
          ))}
        </Group>
      </FieldGroup>
    </Notice>
  );
}
