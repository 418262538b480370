import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import { ActionForm } from "~/ui/forms/action-form";
import { TextInput } from "~/ui/kit/inputs";
import { Sheet } from "~/ui/sheet";
import { NewPasswordFields } from "./new-password-fields";

/** The page behind an invitation, activation or reset link. The address is there for password managers. */
export function ChoosePassword({
  email,
  submitLabel,
  children,
  ...heading
}: Record<"title" | "lead" | "email" | "submitLabel", string> & { children?: ReactNode }): ReactNode {
  return (
    <Sheet {...heading}>
      {children}
      <ActionForm>
        <TextInput label={t`Email`} value={email} readOnly autoComplete="username" />
        <NewPasswordFields submitLabel={submitLabel} />
      </ActionForm>
    </Sheet>
  );
}
