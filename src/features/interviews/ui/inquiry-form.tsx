import type { ReactNode } from "react";
import { DURATIONS, EARLIEST_HOUR, HIRE_ROLES, LATEST_HOUR, WEEKDAYS } from "~/features/interviews/labels";
import { ActionForm, FieldRow, type FormState, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { TimeZoneField } from "~/ui/forms/time-zone-field";
import { useViewerZone } from "~/ui/instant";

const HOURS = Array.from({ length: LATEST_HOUR - EARLIEST_HOUR + 1 }, (_, index) => {
  const hour = EARLIEST_HOUR + index;
  return { value: String(hour), label: `${hour % 12 || 12}:00 ${hour < 12 ? "AM" : "PM"}` };
});

const DAYS = WEEKDAYS.map((label, index) => ({ value: String(index + 1), label }));

const LENGTHS = DURATIONS.map((minutes) => ({ value: String(minutes), label: `${minutes} minutes` }));

/** The page's action handles the intent "inquiry". */
export function InquiryForm({ form, candidateId }: { form: FormState; candidateId: string }): ReactNode {
  return (
    <ActionForm form={form} values={{ candidateId }}>
      <SelectField name="role" label="Role" options={optionsOf(HIRE_ROLES)} />
      <ChoiceField
        name="weekdays"
        label="Days that suit you"
        options={DAYS}
        multiple
        initial={DAYS.map(({ value }) => value)}
      />
      <FieldRow>
        <SelectField name="startHour" label="From" options={HOURS.slice(0, -1)} />
        <SelectField name="endHour" label="Until" options={HOURS.slice(1)} />
      </FieldRow>
      <TimeZoneField initial={useViewerZone()} />
      <ChoiceField name="durationMinutes" label="Duration" options={LENGTHS} initial={["60"]} />
      <TextField
        name="meetingUrl"
        label="Meeting link (optional)"
        description="The candidate gets it once they have booked"
        inputMode="url"
        placeholder="https://"
      />
      <SubmitButton size="md" w="fit-content">
        Submit Hiring Inquiry
      </SubmitButton>
    </ActionForm>
  );
}
