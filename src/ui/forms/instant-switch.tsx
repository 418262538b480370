import type { ReactNode } from "react";
import { Group } from "~/ui/kit/layout";
import { Switch } from "~/ui/kit/ticks";
import { ActionForm, useActionForm } from "./action-form";
import { SavedNote } from "./save-button";

interface InstantSwitchProps {
  intent: string;
  values?: Record<string, string>;
  name: string;
  label: string;
  checked: boolean;
  description?: ReactNode;
  disabled?: boolean;
}

/** Saves as soon as it is flipped. */
export function InstantSwitch({ intent, values = {}, name, checked, ...props }: InstantSwitchProps): ReactNode {
  const form = useActionForm(intent);
  const shown = form.pending ? Boolean(form.fetcher.formData?.has(name)) : checked;
  return (
    <ActionForm form={form} values={values}>
      <Group gap="sm">
        <Switch name={name} {...props} checked={shown} onChange={() => form.element.current?.requestSubmit()} />
        <SavedNote />
      </Group>
    </ActionForm>
  );
}
