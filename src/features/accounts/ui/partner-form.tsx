import { Title } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { type Organization, PARTNER_ROLES } from "~/features/accounts/schemas";
import { ActionForm, FieldRow, type FormState, SubmitButton } from "~/ui/forms/action-form";
import { EmailField, optionsOf, SelectField, TextField } from "~/ui/forms/fields";

export function PartnerForm({ form, organizations }: { form: FormState; organizations: Organization[] }): ReactNode {
  const [role, setRole] = useState("");
  const [joins, setJoins] = useState(false);
  const kind = role === "university" ? "university" : "company";
  const noun = kind === "university" ? "University" : "Company";
  const existing = organizations.filter((organization) => organization.kind === kind);
  const isHr = role === "hr";
  return (
    <ActionForm form={form}>
      <FieldRow>
        <TextField name="first" label="First name" autoComplete="off" />
        <TextField name="last" label="Last name" autoComplete="off" />
      </FieldRow>
      <FieldRow>
        <EmailField name="email" label="Email address" autoComplete="off" />
        <SelectField
          name="role"
          label="Type"
          placeholder="Please Select Type"
          options={optionsOf(PARTNER_ROLES)}
          onChange={(event) => {
            setRole(event.target.value);
            setJoins(false);
          }}
        />
      </FieldRow>
      <Title order={2} mt="xs">
        {noun} Details
      </Title>
      {(isHr || existing.length > 0) && (
        <SelectField
          key={role}
          name="organizationId"
          label="Belongs to"
          placeholder={isHr ? "Select" : `A new ${kind}`}
          options={existing.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={(event) => setJoins(event.target.value !== "")}
        />
      )}
      <FieldRow>
        {!joins && !isHr && <TextField name="organizationName" label={`${noun} name`} autoComplete="off" />}
        <TextField name="title" label="Job title (optional)" autoComplete="off" />
      </FieldRow>
      <SubmitButton size="md" w="fit-content">
        Add
      </SubmitButton>
    </ActionForm>
  );
}
