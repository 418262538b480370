import { type ReactNode, useState } from "react";
import { DURATIONS, EARLIEST_HOUR, LATEST_HOUR, WEEKDAYS } from "~/features/interviews/labels";
import { daysOnOffer } from "~/features/interviews/offered-days";
import type { UsualTimes } from "~/features/interviews/schemas";
import { FieldRow } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { SelectField } from "~/ui/forms/fields";
import { TimeZoneField } from "~/ui/forms/time-zone-field";
import { useViewerZone } from "~/ui/instant";
import { DayButton } from "./day-button";
import classes from "./interviews.module.css";

const HOURS = Array.from({ length: LATEST_HOUR - EARLIEST_HOUR + 1 }, (_, index) => {
  const hour = EARLIEST_HOUR + index;
  return { value: String(hour), label: `${hour % 12 || 12}:00 ${hour < 12 ? "AM" : "PM"}` };
});

const DAYS = WEEKDAYS.map((label, index) => ({ value: String(index + 1), label }));

const LENGTHS = DURATIONS.map((minutes) => ({ value: String(minutes), label: `${minutes} minutes` }));

const toggled = (list: string[], item: string): string[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];

/** When an interviewer can meet. It starts from what they offered last. */
export function TimesFields({ usual }: { usual: UsualTimes | null }): ReactNode {
  const viewerZone = useViewerZone();
  const initialZone = usual?.timeZone ?? viewerZone;
  const initialDays = usual?.weekdays.map(String) ?? DAYS.map(({ value }) => value);
  const [zone, setZone] = useState<string>();
  const [weekdays, setWeekdays] = useState(initialDays);
  const [skipped, setSkipped] = useState<string[]>([]);
  return (
    <>
      <ChoiceField
        name="weekdays"
        label="Days that suit you"
        options={DAYS}
        multiple
        initial={initialDays}
        onChoose={(day) => setWeekdays(toggled(weekdays, day))}
      />
      <fieldset className={classes.dates}>
        <legend>Dates on offer</legend>
        <p>Press one to leave it out.</p>
        <div className={classes.days}>
          {daysOnOffer(new Date(), zone ?? initialZone).map(({ date, weekday }) => {
            const suits = weekdays.includes(String(weekday));
            return (
              <DayButton
                key={date}
                date={date}
                pressed={suits && !skipped.includes(date)}
                disabled={!suits}
                onClick={() => setSkipped(toggled(skipped, date))}
              />
            );
          })}
        </div>
        {skipped.map((date) => (
          <input key={date} type="hidden" name="skippedDates" value={date} />
        ))}
      </fieldset>
      <FieldRow>
        <SelectField name="startHour" label="From" options={HOURS.slice(0, -1)} defaultValue={usual?.startHour} />
        <SelectField name="endHour" label="Until" options={HOURS.slice(1)} defaultValue={usual?.endHour} />
      </FieldRow>
      <FieldRow>
        <TimeZoneField initial={initialZone} onChoose={setZone} />
        <ChoiceField
          name="durationMinutes"
          label="Duration"
          options={LENGTHS}
          initial={[String(usual?.durationMinutes ?? 60)]}
        />
      </FieldRow>
    </>
  );
}
