import { PasswordInput, type PasswordInputProps } from "@mantine/core";
import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import { useFormState } from "./action-form";
import type { Named } from "./fields";

export function PasswordField({ name, error: typing, ...props }: Named<PasswordInputProps>): ReactNode {
  const error = useFormState().field(name).error ?? typing;
  return (
    <PasswordInput
      name={name}
      error={error}
      aria-invalid={Boolean(error)}
      visibilityToggleFocusable
      visibilityToggleButtonProps={{ "aria-label": t`Show or hide what you typed` }}
      {...props}
    />
  );
}
