import type { ReactNode } from "react";
import { useState } from "react";
import type { Cohort, Programme } from "~/features/school/schemas";
import { cohortParts } from "~/features/school/schemas";
import type { Campus } from "~/features/school/setting-schemas";
import { addDays } from "~/platform/time";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { SelectField, TextField } from "~/ui/forms/fields";
import { campusOptions } from "./cohort-options";
import { programmeOptions } from "./programme-options";

type CohortFormProps = { campuses: Campus[]; onDone(): void } & (
  | { programmes: Programme[]; cohort?: never }
  | { cohort: Cohort; programmes?: never }
);

/** The page's action handles the intent "cohort". */
export function CohortForm({ programmes, campuses, cohort, onDone }: CohortFormProps): ReactNode {
  const parts = cohort && cohortParts(cohort);
  const [chosen, choose] = useState({ course: "", startsOn: "" });
  const weeks = programmes?.find(({ code }) => code === chosen.course)?.weeks;
  // A field follows its default until somebody types in it.
  const usualEnd = weeks && /^[1-9]\d{3}-/.test(chosen.startsOn) ? addDays(chosen.startsOn, 7 * weeks - 1) : undefined;
  return (
    <ActionForm intent="cohort" editing={parts} onDone={onDone}>
      <TextField name="name" label="Name" placeholder="Spring evenings" defaultValue={cohort?.name} data-autofocus />
      {programmes && (
        <SelectField
          name="course"
          label="Program"
          placeholder="Select Program"
          options={programmeOptions(programmes)}
          onChange={({ target }) => choose({ ...chosen, course: target.value })}
        />
      )}
      {campuses.length > 0 && (
        <SelectField
          name="campusId"
          label="Campus"
          placeholder="None"
          options={campusOptions(campuses)}
          defaultValue={cohort?.campusId ?? ""}
        />
      )}
      <FieldRow>
        <TextField
          name="startsOn"
          label="First day"
          type="date"
          defaultValue={cohort?.startsOn}
          onChange={({ target }) => choose({ ...chosen, startsOn: target.value })}
        />
        <TextField name="endsOn" label="Last day" type="date" defaultValue={cohort?.endsOn ?? usualEnd} />
      </FieldRow>
      <FieldRow>
        <TextField name="capacity" label="Seats" inputMode="numeric" defaultValue={cohort?.capacity ?? 24} />
        <TextField
          name="lastRefundOn"
          label="Last refund date"
          type="date"
          defaultValue={parts?.lastRefundOn}
          description="If empty, the first day"
          describedBelow
        />
      </FieldRow>
      <SubmitButton size="md">{cohort ? "Save" : "Create cohort"}</SubmitButton>
    </ActionForm>
  );
}
