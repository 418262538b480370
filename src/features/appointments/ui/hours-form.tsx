import type { ReactNode } from "react";
import { useState } from "react";
import { Link } from "react-router";
import type { Purpose } from "~/features/appointments/labels";
import type { OfficeHours, WeeklyHours } from "~/features/appointments/schemas";
import { CALENDAR_PAGE } from "~/features/calendars/labels";
import { DAYS_OF_NOTICE, DAYS_SPANNED } from "~/features/interviews/offered-days";
import { pickParts } from "~/platform/edits";
import { FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { upTo } from "~/ui/forms/entries";
import { LongForm, SaveState } from "~/ui/forms/long-form";
import { Ticks } from "~/ui/forms/row-inputs";
import { JsonField, Rows, textOf } from "~/ui/forms/rows";
import { TimeZoneField } from "~/ui/forms/time-zone-field";
import { weekdayOptions } from "~/ui/forms/weekday-options";
import { Select, TextInput } from "~/ui/kit/inputs";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";

const HOURS = upTo(24).map((hour) => ({
  value: String(hour),
  label: `${hour % 12 || 12}:00 ${hour < 12 ? "AM" : "PM"}`,
}));

interface HoursProps {
  hours: OfficeHours;
  purpose: Purpose;
}

function Fields({ hours, purpose, edited }: HoursProps & { edited(): void }): ReactNode {
  const [parts, setParts] = useState(pickParts(hours, "weekly", "daysOff"));
  function change(changed: Partial<OfficeHours>): void {
    setParts({ ...parts, ...changed });
    edited();
  }
  return (
    <>
      <JsonField name="weekly" value={parts.weekly} />
      <JsonField name="daysOff" value={parts.daysOff.filter(Boolean)} />
      <Rows
        items={parts.weekly}
        onChange={(weekly) => change({ weekly })}
        nameOf={({ weekdays }) =>
          weekdayOptions()
            .flatMap(({ value, label }) => (weekdays.includes(Number(value)) ? label : []))
            .join(", ") || "Hours"
        }
        detailOf={({ startHour, endHour }) => `${HOURS[startHour]?.label} to ${HOURS[endHour]?.label}`}
        adding={{
          label: "Add hours",
          most: 14,
          make: (): WeeklyHours => ({ weekdays: [1, 2, 3, 4, 5], startHour: 9, endHour: 12 }),
        }}
      >
        {(one, changeOne) => (
          <>
            <Ticks
              label="Days"
              options={weekdayOptions()}
              value={one.weekdays.map(String)}
              onChange={(days) => changeOne({ weekdays: days.map(Number).sort() })}
            />
            <FieldRow>
              <Select
                label="From"
                data={HOURS}
                value={one.startHour}
                onChange={({ target }) => changeOne({ startHour: Number(target.value) })}
              />
              <Select
                label="Until"
                data={HOURS}
                value={one.endHour}
                onChange={({ target }) => changeOne({ endHour: Number(target.value) })}
              />
            </FieldRow>
            <TextInput
              label="Address or link (optional)"
              description="Without one, you meet in the school's interview room."
              {...textOf(one, changeOne, "place")}
            />
          </>
        )}
      </Rows>
      <Rows
        items={parts.daysOff.map((date) => ({ date }))}
        onChange={(days) => change({ daysOff: days.map(({ date }) => date ?? "") })}
        nameOf={(_, index) => `day off ${index + 1}`}
        adding={{ label: "Add a day off", make: () => ({ date: "" }) }}
      >
        {(day, changeDay, index) => (
          <TextInput type="date" aria-label={`Day off ${index + 1}`} {...textOf(day, changeDay, "date")} />
        )}
      </Rows>
      <TimeZoneField initial={hours.timeZone} />
      <Text size="sm" c="dimmed">
        {purpose === "coaching"
          ? "Your students book half an hour, from the next day on."
          : `Applicants book from ${DAYS_OF_NOTICE} to ${DAYS_OF_NOTICE + DAYS_SPANNED - 1} days ahead.`}{" "}
        <Link to={CALENDAR_PAGE}>Connect your calendar</Link> to keep its busy times free.
      </Text>
      <Group>
        <SubmitButton>Publish</SubmitButton>
        <SaveState />
      </Group>
    </>
  );
}

/** The page's action handles the intent "hours". */
export function HoursForm({ hours, purpose }: HoursProps): ReactNode {
  return (
    <LongForm intent="hours" values={{ purpose }} editing={hours}>
      {(edited) => <Fields hours={hours} purpose={purpose} edited={edited} />}
    </LongForm>
  );
}
