import { type ReactNode, useState } from "react";
import { Trans, t } from "~/platform/macros";
import { dateIn, formatDate, formatInstant } from "~/platform/time";
import { ActionForm, type FormState, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { TimeZoneField } from "~/ui/forms/time-zone-field";
import { useViewerZone } from "~/ui/instant";
import { DayButton } from "./day-button";
import classes from "./interviews.module.css";

interface SlotPickerProps {
  form: FormState;
  slots: Date[];
  /** The zone that was chosen last time. */
  usualZone?: string | null;
  onDone?(): void;
}

export function SlotPicker({ form, slots, usualZone, onDone }: SlotPickerProps): ReactNode {
  const viewerZone = useViewerZone();
  const initialZone = usualZone ?? viewerZone;
  const [chosenZone, setZone] = useState<string>();
  const timeZone = chosenZone ?? initialZone;
  const dayOf = (slot: Date): string => dateIn(slot, timeZone);
  const days = [...new Set(slots.map(dayOf))];
  const [picked, setPicked] = useState<string>();
  const day = days.find((candidate) => candidate === picked) ?? days[0] ?? "";
  const times = slots
    .filter((slot) => dayOf(slot) === day)
    .map((slot) => ({ value: slot.toISOString(), label: formatInstant(slot, timeZone, "time") }));
  return (
    <ActionForm form={form} onDone={() => onDone?.()}>
      <fieldset className={classes.days} aria-label={t`Day`}>
        {days.map((date) => (
          <DayButton key={date} date={date} pressed={date === day} onClick={() => setPicked(date)} />
        ))}
      </fieldset>
      <ChoiceField key={day} name="start" label={day && formatDate(day, "day")} options={times} />
      <TimeZoneField initial={initialZone} onChoose={setZone} />
      <SubmitButton size="md">
        <Trans>Confirm this time</Trans>
      </SubmitButton>
    </ActionForm>
  );
}
