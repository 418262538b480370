import type { ReactNode } from "react";
import { useLocation, useSearchParams } from "react-router";
import { Trans, t } from "~/platform/macros";
import { ownPath } from "~/platform/speech";
import { FieldRow } from "~/ui/forms/action-form";
import type { Prefill } from "~/ui/forms/entries";
import { CheckboxField, EmailField, TextField } from "~/ui/forms/fields";
import { useHydrated } from "~/ui/use-hydrated";

/** A link that somebody was sent may tick no box for them, and may not point their answers at another's draft. */
const FROM_A_LINK = ["first", "last", "email", "course", "hearAbout", "bootCamp"];

/** What the previous page passed on: as link state, which keeps it out of the address, or else in the address. */
export function usePrefill(): Prefill {
  const [params] = useSearchParams();
  const { state } = useLocation();
  const linked = [...params].filter(([name]) => FROM_A_LINK.includes(name));
  return { ...Object.fromEntries(linked), ...(useHydrated() && state) };
}

export function IdentityFields({ prefill }: { prefill: Prefill }): ReactNode {
  return (
    <>
      <FieldRow>
        <TextField name="first" label={t`First name`} autoComplete="given-name" defaultValue={prefill.first} />
        <TextField name="last" label={t`Last name`} autoComplete="family-name" defaultValue={prefill.last} />
      </FieldRow>
      <EmailField name="email" label={t`Email`} defaultValue={prefill.email} />
    </>
  );
}

export function TermsField({ accepted = false }: { accepted?: boolean }): ReactNode {
  const label = (
    <>
      <Trans>
        I accept the{" "}
        <a href={ownPath("/terms")} target="_blank" rel="noopener">
          Terms of Agreement
        </a>{" "}
        and the{" "}
        <a href={ownPath("/privacy-policy")} target="_blank" rel="noopener">
          Privacy Policy
        </a>
      </Trans>
    </>
  );
  return <CheckboxField name="acceptTerms" label={label} defaultChecked={accepted} />;
}
