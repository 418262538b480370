import type { ReactNode } from "react";
import { MEASURES } from "~/features/funders/measures";
import type { Funder, Grant, Targets } from "~/features/funders/schemas";
import { pickParts } from "~/platform/edits";
import { symbolOf } from "~/platform/money";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { TwoColumns } from "~/ui/kit/layout";
import { FieldGroup } from "~/ui/kit/ticks";
import { useSchool } from "~/ui/school";

const NAMES = Object.keys(MEASURES) as (keyof Targets)[];

export function FunderForm({ funder, onDone }: { funder?: Funder; onDone(): void }): ReactNode {
  return (
    <ActionForm intent="funder" values={funder && { id: funder.id }} onDone={onDone}>
      <TextField name="name" label="Name" defaultValue={funder?.name} autoComplete="off" data-autofocus />
      <SubmitButton>Save</SubmitButton>
    </ActionForm>
  );
}

export function GrantForm({ funderId, grant, onDone }: { funderId: string; grant?: Grant; onDone(): void }): ReactNode {
  const units = { count: "", percent: " (%)", money: ` (${symbolOf(useSchool().currency)})` };
  const editing = grant && {
    ...pickParts(grant, "name", "startsOn", "endsOn", "reportDueOn"),
    ...pickParts(grant.targets, ...NAMES),
  };
  return (
    <ActionForm intent="grant" values={{ funderId, ...(grant && { id: grant.id }) }} editing={editing} onDone={onDone}>
      <TextField name="name" label="Name" defaultValue={grant?.name} autoComplete="off" data-autofocus />
      <FieldRow>
        <TextField name="startsOn" type="date" label="First day" defaultValue={grant?.startsOn} />
        <TextField name="endsOn" type="date" label="Last day" defaultValue={grant?.endsOn} />
      </FieldRow>
      <TextField
        name="reportDueOn"
        type="date"
        label="Next report due (optional)"
        defaultValue={grant?.reportDueOn ?? undefined}
      />
      <FieldGroup label="Targets, where it has any">
        <TwoColumns style={{ alignItems: "end" }}>
          {NAMES.map((name) => (
            <TextField
              key={name}
              name={name}
              size="sm"
              label={`${MEASURES[name][0]}${units[MEASURES[name][1]]}`}
              inputMode="decimal"
              autoComplete="off"
              defaultValue={grant?.targets[name]}
            />
          ))}
        </TwoColumns>
      </FieldGroup>
      <SubmitButton>Save</SubmitButton>
    </ActionForm>
  );
}
