import { IconForms } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { FIELD_AUDIENCES, FIELD_TYPES } from "~/features/school/field-kinds";
import type { OwnField } from "~/features/school/field-schemas";
import { fieldEditForm, fieldForm, retiringInput } from "~/features/school/field-schemas";
import { FieldForm } from "~/features/school/ui/field-form";
import { AddDialog, EditDialog } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { EmptyState, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/fields";
import { SchoolHeader } from "./school-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<OwnField[]> {
  return (await api.school.listFields()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { school } = args.context.api;
  return submitForm(args, {
    add: withForm(fieldForm, school.createField),
    edit: withForm(fieldEditForm, school.editField),
    retire: withForm(retiringInput, school.retireField),
  });
}

export default function Fields({ loaderData: fields }: Route.ComponentProps): ReactNode {
  return (
    <>
      <SchoolHeader
        title="Your own fields"
        lead="Each is on every record, in filters and spreadsheets, and can be asked in an application."
      >
        <AddDialog label="Add field">{(close) => <FieldForm onDone={close} />}</AddDialog>
      </SchoolHeader>
      {fields.length === 0 ? (
        <Panel>
          <EmptyState icon={IconForms} title="No fields yet">
            Add what you keep about people besides the usual: whether they have a laptop, their case number, who
            referred them.
          </EmptyState>
        </Panel>
      ) : (
        <DataTable
          caption="Fields"
          rows={fields.toSorted((a, b) => Number(a.retired) - Number(b.retired))}
          wide="Field"
          columns={{
            Field: ({ label, key, retired }) => (
              <>
                <strong>{label}</strong> {retired && <Tag>Retired</Tag>}
                <Text size="sm" c="dimmed">
                  {key}
                </Text>
              </>
            ),
            Type: ({ type }) => FIELD_TYPES[type],
            "Who sees it": ({ sensitive, visibility }) =>
              sensitive ? <Tag tone="warm">Only with special permission</Tag> : FIELD_AUDIENCES[visibility],
            Actions: (field) => (
              <Group gap="xs" wrap="nowrap" align="flex-start">
                <EditDialog what={field.label}>{(close) => <FieldForm field={field} onDone={close} />}</EditDialog>
                <ActionButton intent="retire" values={{ key: field.key, ...(!field.retired && { retired: "on" }) }}>
                  {field.retired ? "Bring back" : "Retire"}
                </ActionButton>
              </Group>
            ),
          }}
        />
      )}
    </>
  );
}
