import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { INTERNSHIPS, type Position } from "~/features/site/internships";
import { SOURCES } from "~/features/site/labels";
import { ActionForm, FieldRow, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { EmailField, Honeypot, optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { ResumeField } from "~/ui/forms/file-field";
import { Confirmation } from "~/ui/overlay";

export function InternshipForm({ position }: { position: Position }): ReactNode {
  const form = useActionForm();
  if (form.result) {
    return (
      <Confirmation title="Application Submitted" text="Thank you. We read every application, and will write to you.">
        <Button component={Link} to="/careers" size="md" ref={(link) => link?.focus()}>
          Return to Careers Page
        </Button>
      </Confirmation>
    );
  }
  return (
    <ActionForm form={form} action={`${INTERNSHIPS[position].path}#apply`} multipart values={{ position }}>
      <FieldRow>
        <TextField name="first" label="First name" autoComplete="given-name" />
        <TextField name="last" label="Last name" autoComplete="family-name" />
      </FieldRow>
      <EmailField name="email" label="Email" />
      <SelectField name="hearAbout" label="Where did you hear about us? (optional)" options={optionsOf(SOURCES)} />
      <ResumeField />
      <Honeypot />
      <SubmitButton size="md">Submit</SubmitButton>
    </ActionForm>
  );
}
