import { IconEye, IconEyeOff } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { t } from "~/platform/macros";
import { IconButton } from "~/ui/kit/button";
import { TextInput, type TextInputProps } from "~/ui/kit/inputs";
import { useFormState } from "./action-form";
import type { Named } from "./fields";

export function PasswordField({ name, error: typing, ...props }: Named<TextInputProps>): ReactNode {
  const [shown, setShown] = useState(false);
  const Icon = shown ? IconEyeOff : IconEye;
  return (
    <TextInput
      name={name}
      type={shown ? "text" : "password"}
      error={useFormState().field(name).error ?? typing}
      rightSection={
        <IconButton
          variant="subtle"
          aria-label={t`Show or hide what you typed`}
          aria-pressed={shown}
          onClick={() => setShown(!shown)}
        >
          <Icon size={20} stroke={1.6} aria-hidden />
        </IconButton>
      }
      {...props}
    />
  );
}
