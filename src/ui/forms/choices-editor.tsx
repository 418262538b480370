import type { ReactNode } from "react";
import { useState } from "react";
import type { WantedChoice } from "~/platform/choices";
import { Labelled, Select, TextInput } from "~/ui/kit/inputs";
import { Group, Stack } from "~/ui/kit/layout";
import { useFormState } from "./action-form";
import type { Option } from "./fields";
import { JsonField, Rows, textOf } from "./rows";

interface ChoicesEditorProps {
  name: string;
  initial: WantedChoice[];
  /** What each choice can be grouped by: one of these, or any words. */
  group?: { label: string; options?: Option[] } | undefined;
}

export function ChoicesEditor({ name, initial, group }: ChoicesEditorProps): ReactNode {
  const [choices, setChoices] = useState<WantedChoice[]>(initial.length > 0 ? initial : [{ label: "" }]);
  return (
    <Labelled
      label="Choices"
      description="Whoever has chosen one keeps their answer when it is reworded or removed."
      error={useFormState().field(name).error}
    >
      <Stack gap="xs" mt="xs">
        <Rows<WantedChoice>
          items={choices}
          onChange={setChoices}
          nameOf={(_, index) => `choice ${index + 1}`}
          adding={{ label: "Add a choice", make: () => ({ label: "" }) }}
        >
          {(choice, change, index) => (
            <Group gap="xs" grow>
              <TextInput
                aria-label={`Choice ${index + 1}`}
                autoFocus={index >= Math.max(1, initial.length)}
                {...textOf(choice, change, "label")}
              />
              {group?.options && (
                <Select
                  aria-label={`${group.label} of choice ${index + 1}`}
                  data={group.options}
                  {...textOf(choice, change, "group")}
                />
              )}
              {group && !group.options && (
                <TextInput
                  aria-label={`${group.label} of choice ${index + 1}`}
                  placeholder={group.label}
                  {...textOf(choice, change, "group")}
                />
              )}
            </Group>
          )}
        </Rows>
      </Stack>
      <JsonField name={name} value={choices.filter(({ label }) => label?.trim())} />
    </Labelled>
  );
}
