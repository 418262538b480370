import { type ReactNode, useState } from "react";
import type { Cohort } from "~/features/school/schemas";
import type { CohortEvent } from "~/features/training/event-schemas";
import { eventParts } from "~/features/training/event-schemas";
import { EVENT_KINDS } from "~/features/training/labels";
import { clockIn, dateIn, zoneLabel } from "~/platform/time";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { CheckboxField, optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { weekdayOptions } from "~/ui/forms/weekday-options";

export const SILENT = "Do not tell the class";

export const FOLLOWING = "Also the later weeks";

/** The page's action handles the intents "add" and "edit". */
export function EventForm({
  cohort,
  event,
  onDone,
}: {
  cohort: Cohort;
  event?: CohortEvent;
  onDone(): void;
}): ReactNode {
  const { timeZone } = cohort;
  const [weekly, setWeekly] = useState(false);
  const firstDay = cohort.phase === "upcoming" ? cohort.startsOn : dateIn(new Date(), timeZone);
  return (
    <ActionForm
      intent={event ? "edit" : "add"}
      values={event ? { eventId: event.id } : {}}
      editing={event && eventParts(event, timeZone)}
      onDone={onDone}
    >
      <TextField name="title" label="Title" defaultValue={event?.title} autoComplete="off" data-autofocus />
      <FieldRow>
        <SelectField
          name="kind"
          label="Kind"
          placeholder={null}
          options={optionsOf(EVENT_KINDS)}
          defaultValue={event?.kind}
        />
        <TextField
          name="date"
          label="Day"
          type="date"
          defaultValue={event ? dateIn(event.start, timeZone) : firstDay}
        />
      </FieldRow>
      <FieldRow>
        <TextField
          name="startTime"
          label="Starts"
          type="time"
          defaultValue={event && clockIn(event.start, timeZone)}
          description={`${zoneLabel(timeZone)} time`}
          describedBelow
        />
        <TextField name="endTime" label="Ends" type="time" defaultValue={event && clockIn(event.end, timeZone)} />
      </FieldRow>
      <TextField name="place" label="Room or link (optional)" defaultValue={event?.place ?? ""} autoComplete="off" />
      {!event && (
        <CheckboxField name="weekly" label="Repeat every week" onChange={({ target }) => setWeekly(target.checked)} />
      )}
      {weekly && (
        <ChoiceField
          name="weekdays"
          label="On"
          description="With none chosen, on the weekday of its first day. Holidays are skipped."
          multiple
          options={weekdayOptions()}
        />
      )}
      {weekly && <TextField name="until" label="Until" type="date" defaultValue={cohort.endsOn} />}
      {!event && (
        <CheckboxField name="takesRegister" label="Remind its instructors to take the register" defaultChecked />
      )}
      {event?.seriesId && <CheckboxField name="following" label={FOLLOWING} />}
      {event && <CheckboxField name="silent" label={SILENT} />}
      <SubmitButton size="md">{event ? "Save" : "Add event"}</SubmitButton>
    </ActionForm>
  );
}
