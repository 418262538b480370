import { type ReactNode, useState } from "react";
import { PARTNER_ROLES } from "~/features/accounts/labels";
import type { Organization } from "~/features/accounts/views";
import { ActionForm, FieldRow, type FormState, SubmitButton } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { Title } from "~/ui/kit/text";
import { usePart } from "~/ui/school";
import { ContactFields, InviteeFields } from "./contact-fields";

interface PartnerFormProps {
  form: FormState;
  organizations: Organization[];
}

export function usePartnerTypes(): Record<string, string> {
  const { university: _, ...atCompanies } = PARTNER_ROLES;
  return usePart("universities") ? PARTNER_ROLES : atCompanies;
}

/** Joins an organization or founds one. An HR user can only join. */
function OrganizationFields({ type, organizations }: { type: string; organizations: Organization[] }): ReactNode {
  const [joins, setJoins] = useState(false);
  const kind = type === "university" ? "university" : "company";
  const existing = organizations.filter((organization) => organization.kind === kind);
  const isHr = type === "hr";
  return (
    <FieldRow>
      {(isHr || existing.length > 0) && (
        <SelectField
          name="organizationId"
          label="Belongs to"
          placeholder={isHr ? "Select" : `A new ${kind}`}
          options={existing.map(({ id, name, firstContact }) => {
            const shared = existing.some((other) => other.id !== id && other.name.toLowerCase() === name.toLowerCase());
            return { value: id, label: shared ? `${name} (${firstContact})` : name };
          })}
          onChange={(event) => setJoins(event.target.value !== "")}
        />
      )}
      {!joins && !isHr && (
        <TextField
          name="organizationName"
          label={kind === "university" ? "University name" : "Company name"}
          autoComplete="off"
        />
      )}
    </FieldRow>
  );
}

export function PartnerForm({
  form,
  organizations,
  role,
  onRole,
}: PartnerFormProps & { role: string; onRole(role: string): void }): ReactNode {
  const types = usePartnerTypes();
  return (
    <ActionForm form={form}>
      <InviteeFields>
        <SelectField
          name="role"
          label="Type"
          placeholder="Please Select Type"
          options={optionsOf(types)}
          onChange={(event) => onRole(event.target.value)}
        />
      </InviteeFields>
      <Title order={2} mt="xs">
        {role === "university" ? "University" : "Company"} Details
      </Title>
      <OrganizationFields key={String(role === "university")} type={role} organizations={organizations} />
      <TextField name="title" label="Job title (optional)" autoComplete="off" />
      <ContactFields />
      <SubmitButton size="md" w="fit-content">
        Add
      </SubmitButton>
    </ActionForm>
  );
}

export function HiringManagerForm({ form, organizations }: PartnerFormProps): ReactNode {
  return (
    <ActionForm form={form} values={{ role: "employer" }}>
      <InviteeFields>
        <TextField name="phone" label="Phone number" type="tel" autoComplete="off" />
      </InviteeFields>
      <OrganizationFields type="employer" organizations={organizations} />
      <TextField name="title" label="Role" autoComplete="off" />
      <SubmitButton size="md">Send invitation</SubmitButton>
    </ActionForm>
  );
}
