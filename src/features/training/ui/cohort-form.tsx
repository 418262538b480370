import type { ReactNode } from "react";
import type { Programme } from "~/features/training/schemas";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { SelectField, TextField } from "~/ui/forms/fields";
import { programmeOptions } from "./programme-options";

export function CohortForm({ programmes, onDone }: { programmes: Programme[]; onDone(): void }): ReactNode {
  return (
    <ActionForm onDone={onDone}>
      <TextField name="name" label="Name" placeholder="Full-Stack Spring" data-autofocus />
      <SelectField name="course" label="Program" placeholder="Select Program" options={programmeOptions(programmes)} />
      <FieldRow>
        <TextField name="startsOn" label="First day" type="date" />
        <TextField name="endsOn" label="Last day" type="date" />
      </FieldRow>
      <FieldRow>
        <TextField name="capacity" label="Seats" inputMode="numeric" defaultValue="24" />
        <TextField
          name="lastRefundOn"
          label="Last refund date"
          type="date"
          description="If empty, the first day"
          inputWrapperOrder={["label", "input", "description", "error"]}
        />
      </FieldRow>
      <SubmitButton size="md">Create cohort</SubmitButton>
    </ActionForm>
  );
}
