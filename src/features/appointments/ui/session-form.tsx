import type { ReactNode } from "react";
import type { InfoSession } from "~/features/appointments/schemas";
import { sessionParts } from "~/features/appointments/session-parts";
import type { Programme } from "~/features/school/schemas";
import { programmeOptions } from "~/features/school/ui/programme-options";
import { zoneLabel } from "~/platform/time";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { SelectField, TextField } from "~/ui/forms/fields";
import { useSchool } from "~/ui/school";
import { useSubmissionKey } from "~/ui/use-submission-key";
/** The page's action handles the intent "session". */
export function SessionForm({
  session,
  programmes,
  onDone,
}: {
  session?: InfoSession;
  programmes: Programme[];
  onDone(): void;
}): ReactNode {
  const [{ timeZone }, newId] = [useSchool(), useSubmissionKey()];
  const parts = session && sessionParts(session, timeZone);
  return (
    <ActionForm intent="session" values={{ id: session?.id ?? newId }} editing={parts} onDone={onDone}>
      <SelectField
        name="course"
        label="For applicants to"
        placeholder="Any program"
        options={programmeOptions(programmes)}
        defaultValue={parts?.course ?? ""}
      />
      <TextField
        name="date"
        type="date"
        label="Date"
        description={`${zoneLabel(timeZone)} time`}
        defaultValue={parts?.date}
      />
      <FieldRow>
        <TextField name="startTime" type="time" label="From" defaultValue={parts?.startTime ?? "18:00"} />
        <TextField name="endTime" type="time" label="Until" defaultValue={parts?.endTime ?? "19:00"} />
      </FieldRow>
      <TextField name="place" label="Address or link" defaultValue={parts?.place} />
      <TextField name="seats" label="Seats" inputMode="numeric" defaultValue={parts?.seats ?? 20} />
      <SubmitButton>Save</SubmitButton>
    </ActionForm>
  );
}
