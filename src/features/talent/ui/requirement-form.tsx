import type { ReactNode } from "react";
import { POSITIONS, TIMELINES } from "~/features/talent/labels";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { useSubmissionKey } from "~/ui/use-submission-key";

/** The page's action handles the intent "add". */
export function RequirementForm({ onDone }: { onDone(): void }): ReactNode {
  return (
    <ActionForm intent="add" values={{ id: useSubmissionKey() }} onDone={onDone}>
      <SelectField name="position" label="Position" options={optionsOf(POSITIONS)} data-autofocus />
      <TextField name="location" label="Location" placeholder="Ohio, or Remote" />
      <FieldRow>
        <SelectField name="timeline" label="Duration" options={optionsOf(TIMELINES)} />
        <TextField name="openings" label="Positions Available" inputMode="numeric" defaultValue="1" />
      </FieldRow>
      <TextField name="skills" label="Skills (optional)" description="Separate them with commas" />
      <SubmitButton size="md">Add</SubmitButton>
    </ActionForm>
  );
}
