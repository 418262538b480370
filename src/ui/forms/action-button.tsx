import type { ReactNode } from "react";
import { ActionForm, SubmitButton } from "./action-form";

interface ActionButtonProps {
  intent: string;
  values?: Record<string, string>;
  primary?: boolean;
  children: ReactNode;
}

/** A form that is one small button, for a change that is easily undone. */
export function ActionButton({ primary, children, ...form }: ActionButtonProps): ReactNode {
  return (
    <ActionForm {...form}>
      <SubmitButton size="xs" variant={primary ? "filled" : "default"} w="fit-content">
        {children}
      </SubmitButton>
    </ActionForm>
  );
}
