import { type ReactNode, useState } from "react";
import type { Schedule } from "~/features/interviews/schemas";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { SelectField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import { PanelFields } from "./inquiry-form";
import { TimesFields } from "./times-fields";

/** The page's action handles the intent "offer". */
export function OfferDialog({ schedule: { interview, times } }: { schedule: Schedule }): ReactNode {
  return (
    <FormDialog
      title="Offer new times"
      trigger={openButton("Offer new times", {
        size: "sm",
        variant: interview.state === "expired" ? "filled" : "default",
      })}
    >
      {(close) => (
        <ActionForm intent="offer" onDone={close}>
          <p>
            {interview.startsAt && "The booked time is given up, and "}
            {interview.candidate.name} picks a new one.
          </p>
          <TimesFields usual={times} />
          <TextareaField name="note" label="A word for them (optional)" rows={2} />
          <SubmitButton size="md">Send</SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
}

function PanelForm({ schedule: { interview, team }, onDone }: { schedule: Schedule; onDone(): void }): ReactNode {
  const [leadId, setLead] = useState(interview.interviewer.id);
  const managers = team.filter(({ manages }) => manages).map(({ id, name }) => ({ value: id, label: name }));
  return (
    <ActionForm
      intent="panel"
      editing={{
        interviewerId: interview.interviewer.id,
        colleagueIds: interview.colleagues.map(({ id }) => id),
        meetingUrl: interview.meetingUrl,
      }}
      onDone={onDone}
    >
      <SelectField
        name="interviewerId"
        label="Interviewer"
        options={managers}
        defaultValue={leadId}
        onChange={({ target }) => setLead(target.value)}
      />
      <PanelFields
        team={team.filter(({ id }) => id !== leadId)}
        colleagueIds={interview.colleagues.map(({ id }) => id)}
        meetingUrl={interview.meetingUrl}
      />
      <SubmitButton size="md">Save</SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intent "panel". */
export function PanelDialog({ schedule }: { schedule: Schedule }): ReactNode {
  return (
    <FormDialog title="People and place" trigger={openButton("Change people or place", { size: "sm" })}>
      {(close) => <PanelForm schedule={schedule} onDone={close} />}
    </FormDialog>
  );
}
