import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { SubmitButton, useFormState } from "./action-form";

export function SavedNote(): ReactNode {
  const { result, pending } = useFormState();
  return (
    <Text size="sm" c="dimmed" role="status">
      {Boolean(result) && !pending && t`Saved.`}
    </Text>
  );
}

/** For a form that stays on the page once it is sent, and so has to say that it was. */
export function SaveButton({ children }: { children: ReactNode }): ReactNode {
  return (
    <Group>
      <SubmitButton variant="default">{children}</SubmitButton>
      <SavedNote />
    </Group>
  );
}
