import type { ReactNode } from "react";
import { APPOINTMENT_STATES, APPOINTMENTS_PAGE } from "~/features/appointments/labels";
import type { Appointment } from "~/features/appointments/schemas";
import { markInput } from "~/features/appointments/schemas";
import { Where } from "~/features/appointments/ui/own-meeting";
import type { SchoolRoom } from "~/features/room/schemas";
import { RoomView } from "~/features/room/ui/room-view";
import { pickParts } from "~/platform/edits";
import { Facts } from "~/ui/facts";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf } from "~/ui/forms/fields";
import { unlessMissing } from "~/ui/forms/refusal";
import type { FormReply } from "~/ui/forms/submit-form";
import { submitForm, withForm } from "~/ui/forms/submit-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Instant } from "~/ui/instant";
import { Stack } from "~/ui/kit/layout";
import { PageHeader, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/appointment";

export { clientAction } from "~/ui/forms/client-action";

export async function loader({
  params,
  context: { api },
}: Route.LoaderArgs): Promise<{ item: Appointment; room: SchoolRoom | null }> {
  return {
    item: await api.appointments.getAppointment(params),
    room: await unlessMissing(api.schoolRoom.getSchoolRoom({ key: params.id })),
  };
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  return submitForm(args, withForm(markInput, args.context.api.appointments.markAppointment));
}

export default function AdmissionInterview({ loaderData: { item, room } }: Route.ComponentProps): ReactNode {
  const { id, name, courseName, startsAt, place, status, note } = item;
  const side = (
    <Panel title="Details" aside={<Tag>{APPOINTMENT_STATES[status]}</Tag>}>
      <Facts
        items={{ Program: courseName, When: <Instant value={startsAt} />, Where: place && <Where place={place} /> }}
      />
      {status !== "canceled" && (
        <ActionForm done="Saved.">
          <TextareaField name="note" label="Note for those who decide (optional)" rows={5} defaultValue={note ?? ""} />
          <ChoiceField
            name="status"
            label="Did they come?"
            options={optionsOf(pickParts(APPOINTMENT_STATES, "attended", "no_show"))}
            initial={[status === "booked" ? "attended" : status]}
          />
          <SubmitButton>Save</SubmitButton>
        </ActionForm>
      )}
    </Panel>
  );
  return (
    <>
      <PageHeader title={`Interview with ${name}`} back={{ label: "Interviews and sessions", to: APPOINTMENTS_PAGE }} />
      {room ? (
        <RoomView
          key={id}
          roomPath={`appointments/${id}`}
          meetingUrl={room.meetingUrl}
          room={room}
          name={room.name}
          onLeave={() => {}}
          side={side}
        />
      ) : (
        <Stack maw="32rem">{side}</Stack>
      )}
    </>
  );
}
