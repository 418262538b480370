import { IconMapPin } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Campus } from "~/features/school/setting-schemas";
import { campusInput } from "~/features/school/setting-schemas";
import { pickParts } from "~/platform/edits";
import { byId } from "~/platform/fields";
import { zoneLabel } from "~/platform/time";
import { DeleteButton } from "~/ui/confirm-dialog";
import { AddDialog, EditDialog } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { TimeZoneField } from "~/ui/forms/time-zone-field";
import { Group } from "~/ui/kit/layout";
import { DataTable } from "~/ui/lists/data-table";
import { useSchool } from "~/ui/school";
import { EmptyState, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/campuses";
import { SchoolHeader } from "./school-header";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({ context: { api } }: Route.LoaderArgs): Promise<Campus[]> {
  return (await api.school.listCampuses()).items;
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { school } = args.context.api;
  return submitForm(args, {
    save: withForm(campusInput, school.saveCampus),
    delete: withForm(byId, school.deleteCampus),
  });
}

function CampusForm({ campus, onDone }: { campus?: Campus; onDone(): void }): ReactNode {
  const { timeZone } = useSchool();
  return (
    <ActionForm
      intent="save"
      values={campus ? { id: campus.id } : {}}
      editing={campus && pickParts(campus, "name", "address", "timeZone")}
      onDone={onDone}
    >
      <TextField name="name" label="Name" defaultValue={campus?.name} autoComplete="off" data-autofocus />
      <TextareaField name="address" label="Address (optional)" rows={2} defaultValue={campus?.address ?? ""} />
      <TimeZoneField initial={campus?.timeZone ?? timeZone} />
      <SubmitButton size="md">{campus ? "Save" : "Add campus"}</SubmitButton>
    </ActionForm>
  );
}

export default function Campuses({ loaderData: campuses }: Route.ComponentProps): ReactNode {
  return (
    <>
      <SchoolHeader
        title="Campuses"
        lead="A cohort's events are entered in its campus's time. Lists and reports filter by campus."
      >
        <AddDialog label="Add campus">{(close) => <CampusForm onDone={close} />}</AddDialog>
      </SchoolHeader>
      {campuses.length === 0 ? (
        <Panel>
          <EmptyState icon={IconMapPin} title="No campuses">
            Add one to show applicants where a cohort meets. A school that teaches only online needs none.
          </EmptyState>
        </Panel>
      ) : (
        <DataTable
          caption="Campuses"
          rows={campuses}
          wide="Address"
          columns={{
            Campus: ({ name }) => <strong>{name}</strong>,
            Address: ({ address }) => <span style={{ whiteSpace: "pre-line" }}>{address}</span>,
            "Time zone": ({ timeZone }) => zoneLabel(timeZone),
            Actions: (campus) => (
              <Group gap="xs" wrap="nowrap">
                <EditDialog what={campus.name}>{(close) => <CampusForm campus={campus} onDone={close} />}</EditDialog>
                <DeleteButton id={campus.id} what={campus.name} />
              </Group>
            ),
          }}
        />
      )}
    </>
  );
}
