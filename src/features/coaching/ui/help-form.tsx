import type { ReactNode } from "react";
import { BARRIERS, HELP_KINDS } from "~/features/coaching/labels";
import { dateIn } from "~/platform/time";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { useSchool } from "~/ui/school";
import { useSubmissionKey } from "~/ui/use-submission-key";

/** The page's action handles the intent "help". */
function HelpForm({ id, onDone }: { id: string; onDone(): void }): ReactNode {
  const requestId = useSubmissionKey();
  const { timeZone, currency } = useSchool();
  return (
    <ActionForm intent="help" values={{ id, requestId }} done="The help is recorded." onDone={onDone}>
      <FieldRow>
        <SelectField name="kind" label="What was given" options={optionsOf(HELP_KINDS)} />
        <SelectField name="barrier" label="To help with" placeholder="Not said" options={optionsOf(BARRIERS)} />
      </FieldRow>
      <FieldRow>
        <TextField name="costCents" label={`Cost in ${currency} (optional)`} inputMode="decimal" />
        <TextField name="givenOn" type="date" label="Day" defaultValue={dateIn(new Date(), timeZone)} />
      </FieldRow>
      <TextField name="note" label="Note for coaches (optional)" autoComplete="off" />
      <SubmitButton>Record</SubmitButton>
    </ActionForm>
  );
}

export function HelpDialog({ id, name }: { id: string; name: string }): ReactNode {
  return (
    <FormDialog
      title={`Help for ${name}`}
      trigger={openButton("Record help", { "aria-label": `Record help for ${name}` })}
    >
      {(close) => <HelpForm id={id} onDone={close} />}
    </FormDialog>
  );
}
