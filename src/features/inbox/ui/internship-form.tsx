import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { offered } from "~/platform/choices";
import { Trans, t } from "~/platform/macros";
import { ActionForm, FieldRow, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { choiceOptions, EmailField, Honeypot, SelectField, TextField } from "~/ui/forms/fields";
import { ResumeField } from "~/ui/forms/file-field";
import { Button } from "~/ui/kit/button";
import { Confirmation } from "~/ui/overlay";
import { useSchool } from "~/ui/school";

export function InternshipForm({ position, back }: { position: string; back: string }): ReactNode {
  const [{ lists }, { pathname }] = [useSchool(), useLocation()];
  const form = useActionForm("internship");
  if (form.result) {
    return (
      <Confirmation
        title={t`Application Submitted`}
        text={t`Thank you. We read every application, and will write to you.`}
      >
        <Button component={Link} to={back} size="md" ref={(link) => link?.focus()}>
          {back === "/careers" ? t`Return to Careers Page` : t`Return Home`}
        </Button>
      </Confirmation>
    );
  }
  return (
    <ActionForm form={form} action={`${pathname}#apply`} multipart values={{ position }}>
      <FieldRow>
        <TextField name="first" label={t`First name`} autoComplete="given-name" />
        <TextField name="last" label={t`Last name`} autoComplete="family-name" />
      </FieldRow>
      <EmailField name="email" label={t`Email`} />
      <SelectField
        name="hearAbout"
        label={t`Where did you hear about us? (optional)`}
        options={choiceOptions(offered(lists.sources))}
      />
      <ResumeField />
      <Honeypot />
      <SubmitButton size="md">
        <Trans>Submit</Trans>
      </SubmitButton>
    </ActionForm>
  );
}
