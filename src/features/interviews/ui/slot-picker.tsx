import { Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { formatInstant, zoneLabel } from "~/platform/time";
import { ActionForm, type FormState, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { useViewerZone } from "~/ui/instant";
import classes from "./interviews.module.css";

export function SlotPicker({ form, slots }: { form: FormState; slots: Date[] }): ReactNode {
  const timeZone = useViewerZone();
  const dayOf = (slot: Date): string => formatInstant(slot, timeZone, "day");
  const days = [...new Set(slots.map(dayOf))];
  const [picked, setPicked] = useState<string>();
  const day = days.find((candidate) => candidate === picked) ?? days[0] ?? "";
  const times = slots
    .filter((slot) => dayOf(slot) === day)
    .map((slot) => ({ value: slot.toISOString(), label: formatInstant(slot, timeZone, "time") }));
  return (
    <ActionForm form={form} values={{ timeZone }}>
      <fieldset className={classes.days} aria-label="Day">
        {days.map((label) => {
          const [weekday = "", month = "", number] = label.split(/,? /);
          return (
            <button key={label} type="button" aria-pressed={label === day} onClick={() => setPicked(label)}>
              <span>{weekday.slice(0, 3)}</span> <strong>{number}</strong> <span>{month.slice(0, 3)}</span>
            </button>
          );
        })}
      </fieldset>
      <ChoiceField key={day} name="start" label={day} options={times} />
      <Text size="sm" c="dimmed">
        Times are in your zone, {zoneLabel(timeZone)}.
      </Text>
      <SubmitButton size="md">Confirm this time</SubmitButton>
    </ActionForm>
  );
}
