import { Switch } from "@mantine/core";
import type { ReactNode } from "react";
import type { Audience } from "~/features/candidates/labels";
import { ActionForm, useActionForm } from "~/ui/forms/action-form";

const LABELS: Record<Audience, string> = {
  employers: "Show my profile to employers",
  university: "Let my university follow my progress",
};

/** Saves as soon as it is flipped. The page's action takes `consentInput`. */
export function ConsentSwitch({ audience, granted }: { audience: Audience; granted: boolean }): ReactNode {
  const form = useActionForm();
  const checked = form.pending ? Boolean(form.fetcher.formData?.has("granted")) : granted;
  return (
    <ActionForm form={form} values={{ audience }}>
      <Switch
        name="granted"
        label={LABELS[audience]}
        checked={checked}
        onChange={() => form.element.current?.requestSubmit()}
      />
    </ActionForm>
  );
}
