import type { ReactNode } from "react";
import { t } from "~/platform/macros";
import { FieldRow } from "~/ui/forms/action-form";
import { EmailField, TextField } from "~/ui/forms/fields";

/** For somebody other than the person typing, so the browser must not fill in its own. */
export function InviteeFields({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <FieldRow>
        <TextField name="first" label="First name" autoComplete="off" />
        <TextField name="last" label="Last name" autoComplete="off" />
      </FieldRow>
      <FieldRow>
        <EmailField name="email" label="Email address" autoComplete="off" />
        {children}
      </FieldRow>
    </>
  );
}

export function ContactFields({ phone, linkedin }: { phone?: string | null; linkedin?: string | null }): ReactNode {
  return (
    <FieldRow>
      <TextField
        name="phone"
        label={t`Phone number (optional)`}
        type="tel"
        autoComplete="off"
        defaultValue={phone ?? ""}
      />
      <TextField
        name="linkedin"
        label={t`LinkedIn (optional)`}
        inputMode="url"
        autoComplete="off"
        autoCapitalize="none"
        defaultValue={linkedin ?? ""}
      />
    </FieldRow>
  );
}
