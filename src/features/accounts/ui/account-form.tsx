import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { INDUSTRIES } from "~/features/accounts/labels";
import { ACCOUNT_PAGES } from "~/features/accounts/paths";
import type { Account } from "~/features/accounts/views";
import { pickParts } from "~/platform/edits";
import { Trans, t } from "~/platform/macros";
import { ActionForm, FieldRow, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { CheckboxField, EmailField, optionsOf, TextField } from "~/ui/forms/fields";
import { PhotoField } from "~/ui/forms/file-field";
import { PasswordField } from "~/ui/forms/password-field";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { ContactFields } from "./contact-fields";

export function accountLabels({ role }: Account): { organization: string; title: string } {
  return role === "university"
    ? { organization: t`University`, title: t`Position` }
    : { organization: t`Company`, title: t`Role` };
}

export function AccountForm({ account }: { account: Account }): ReactNode {
  const form = useActionForm();
  const { role } = account;
  const labels = accountLabels(account);
  const [email, setEmail] = useState(form.field("email").sent ?? account.email);
  return (
    <ActionForm
      form={form}
      multipart
      editing={{
        ...pickParts(account, "first", "last", "email", "title", "phone", "linkedin", "industries"),
        ...(account.mayRenameOrganization && { organizationName: account.organization }),
      }}
    >
      <FieldRow>
        <TextField name="first" label={t`First name`} autoComplete="given-name" defaultValue={account.first} />
        <TextField name="last" label={t`Last name`} autoComplete="family-name" defaultValue={account.last} />
      </FieldRow>
      <EmailField
        name="email"
        label={t`Email`}
        defaultValue={account.email}
        onChange={(event) => setEmail(event.target.value)}
      />
      {email.trim().toLowerCase() !== account.email && (
        <PasswordField
          name="currentPassword"
          label={t`Current password`}
          description={t`We will mail a link to the new address. Until you use it, the old one counts.`}
          autoComplete="current-password"
        />
      )}
      {role !== "student" && (
        <FieldRow>
          {account.organization && (
            <TextField
              name="organizationName"
              label={labels.organization}
              defaultValue={account.organization}
              disabled={!account.mayRenameOrganization}
            />
          )}
          <TextField
            name="title"
            label={labels.title}
            autoComplete="organization-title"
            defaultValue={account.title ?? ""}
          />
        </FieldRow>
      )}
      {(role === "employer" || role === "hr") && (
        <ChoiceField
          name="industries"
          label={t`Business unit`}
          multiple
          options={optionsOf(INDUSTRIES)}
          initial={account.industries}
        />
      )}
      <ContactFields phone={account.phone} linkedin={account.linkedin} />
      <PhotoField current={account.photoUrl} />
      {account.photoUrl && <CheckboxField name="removePhoto" label={t`Remove my picture`} />}
      <Group>
        <SubmitButton size="md">
          <Trans>Save</Trans>
        </SubmitButton>
        <Button component={Link} to={ACCOUNT_PAGES[role].view} size="md" variant="default">
          <Trans>Cancel</Trans>
        </Button>
        <Button component={Link} to="/reset" size="md" variant="subtle">
          <Trans>Reset Password</Trans>
        </Button>
      </Group>
    </ActionForm>
  );
}
