import type { ReactNode } from "react";
import { PERMISSION_RULES } from "~/features/accounts/permission-rules";
import type { ListedRole } from "~/features/accounts/role-schemas";
import { staffRoleInput } from "~/features/accounts/role-schemas";
import { PermissionFields, PermissionList } from "~/features/accounts/ui/permission-fields";
import { pickParts } from "~/platform/edits";
import { byId } from "~/platform/fields";
import { DeleteButton } from "~/ui/confirm-dialog";
import { Disclosure } from "~/ui/disclosure";
import { AddDialog, EditDialog, FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/roles";
import { StaffHeader } from "./staff-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<ListedRole[]> {
  return (await api.staff.listRoles()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { saveRole, deleteRole } = args.context.api.staff;
  return submitForm(args, { save: withForm(staffRoleInput, saveRole), delete: withForm(byId, deleteRole) });
}

/** With a built-in role it starts a copy. */
function RoleForm({ role, onDone }: { role?: ListedRole; onDone(): void }): ReactNode {
  const own = role?.builtIn ? undefined : role;
  return (
    <ActionForm
      intent="save"
      values={own ? { id: own.code } : {}}
      editing={own && pickParts(own, "name", "description", "permissions")}
      done="The role is saved."
      onDone={onDone}
    >
      <TextField name="name" label="Name" defaultValue={own?.name} autoComplete="off" data-autofocus />
      <TextField
        name="description"
        label="What it is for (optional)"
        defaultValue={role?.description}
        autoComplete="off"
      />
      <PermissionFields initial={role?.permissions.filter((permission) => !PERMISSION_RULES[permission].adminOnly)} />
      <SubmitButton size="md">Save role</SubmitButton>
    </ActionForm>
  );
}

function RoleActions(role: ListedRole): ReactNode {
  const { code, name, builtIn, grantable } = role;
  const form = (close: () => void): ReactNode => <RoleForm role={role} onDone={close} />;
  if (!grantable) return null;
  return builtIn ? (
    <FormDialog title={`A role like ${name}`} trigger={openButton("Copy", { "aria-label": `Copy ${name}` })}>
      {form}
    </FormDialog>
  ) : (
    <Group gap="xs" wrap="nowrap">
      <EditDialog what={name}>{form}</EditDialog>
      <DeleteButton id={code} what={`the role ${name}`} />
    </Group>
  );
}

export default function Roles({ loaderData: roles }: Route.ComponentProps): ReactNode {
  return (
    <>
      <StaffHeader title="Roles" lead="Somebody with several roles can do what any of them allows.">
        <AddDialog label="Add a role">{(close) => <RoleForm onDone={close} />}</AddDialog>
      </StaffHeader>
      <DataTable
        caption="Roles"
        rows={roles.map((role) => ({ ...role, id: role.code }))}
        wide="Allows"
        columns={{
          Role: ({ name, builtIn }) => (
            <>
              <strong>{name}</strong> {!builtIn && <Tag>Your own</Tag>}
            </>
          ),
          Allows: ({ description, permissions }) => (
            <>
              <Text size="sm">{description}</Text>
              <Disclosure label={permissions.length === 1 ? "1 permission" : `${permissions.length} permissions`}>
                <PermissionList permissions={permissions} />
              </Disclosure>
            </>
          ),
          People: ({ holders }) => holders,
          Actions: (role) => <RoleActions {...role} />,
        }}
      />
    </>
  );
}
