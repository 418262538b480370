import type { ReactNode } from "react";
import type { ListedRole } from "~/features/accounts/role-schemas";
import { isLimited } from "~/features/accounts/staff-roles";
import type { Member } from "~/features/accounts/views";
import { pickParts } from "~/platform/edits";
import { fullName } from "~/platform/names";
import { Disclosure } from "~/ui/disclosure";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton, useFormState } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import type { Option } from "~/ui/forms/fields";
import { Labelled } from "~/ui/kit/inputs";
import { Group, Stack } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";

export interface AppointmentChoices {
  roles: ListedRole[];
  campuses: Option[];
  programmes: Option[];
}

/** A limit whose campus or programme is gone still holds, so it has to be shown. */
function withDeleted(options: Option[], held: string[]): Option[] {
  const gone = held.filter((value) => !options.some((option) => option.value === value));
  return [...options, ...gone.map((value) => ({ value, label: "One that was deleted" }))];
}

export function AppointmentFields({ choices, member }: { choices: AppointmentChoices; member?: Member }): ReactNode {
  const { error } = useFormState().field("roles");
  const campuses = withDeleted(choices.campuses, member?.campusIds ?? []);
  const programmes = withDeleted(choices.programmes, member?.courses ?? []);
  return (
    <>
      <Labelled label="Roles" error={error}>
        <Stack gap="xs" my={6}>
          {choices.roles
            .filter(({ grantable }) => grantable)
            .map(({ code, name, description }) => (
              <Checkbox
                key={code}
                name="roles"
                value={code}
                label={name}
                description={description}
                aria-invalid={Boolean(error)}
                defaultChecked={member?.roles.includes(code) ?? false}
              />
            ))}
        </Stack>
      </Labelled>
      <Disclosure label="Limit to campuses or programs" open={member !== undefined && isLimited(member)}>
        <Stack gap="sm" mt="xs">
          <Text size="sm" c="dimmed">
            With nothing chosen they work across the school. A limit also closes what concerns the whole school:
            settings, imports, the inbox and the website.
          </Text>
          {campuses.length > 0 && (
            <ChoiceField
              name="campusIds"
              label="Campuses"
              multiple
              options={campuses}
              initial={member?.campusIds ?? []}
            />
          )}
          <ChoiceField name="courses" label="Programs" multiple options={programmes} initial={member?.courses ?? []} />
        </Stack>
      </Disclosure>
    </>
  );
}

/** The page's action handles the intent "roles". */
export function MemberRoles({ member, choices }: { member: Member; choices: AppointmentChoices }): ReactNode {
  const { id, roleNames, campusIds, courses, can, state } = member;
  const name = fullName(member);
  const places = [...withDeleted(choices.campuses, campusIds), ...withDeleted(choices.programmes, courses)].filter(
    ({ value }) => campusIds.includes(value) || courses.includes(value),
  );
  return (
    <Group gap="xs" justify="space-between" wrap="nowrap">
      <div>
        {roleNames.join(", ") || "None"}
        <Text size="xs" c="dimmed">
          {places.map(({ label }) => label).join(", ")}
        </Text>
      </div>
      {can.manage && state !== "deactivated" && (
        <FormDialog
          title={`Roles of ${name}`}
          trigger={openButton("Change", { "aria-label": `Change the roles of ${name}` })}
        >
          {(close) => (
            <ActionForm
              intent="roles"
              values={{ id }}
              editing={pickParts(member, "roles", "campusIds", "courses")}
              onDone={close}
            >
              <AppointmentFields choices={choices} member={member} />
              <SubmitButton size="md">Save</SubmitButton>
            </ActionForm>
          )}
        </FormDialog>
      )}
    </Group>
  );
}
