import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { SubmitButton, useFormState } from "./action-form";

/** For a form that stays on the page once it is sent, and so has to say that it was. */
export function SaveButton({ children }: { children: ReactNode }): ReactNode {
  const { result } = useFormState();
  return (
    <Group>
      <SubmitButton variant="default">{children}</SubmitButton>
      <Text size="sm" c="dimmed" role="status">
        {Boolean(result) && "Saved."}
      </Text>
    </Group>
  );
}
