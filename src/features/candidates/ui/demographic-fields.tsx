import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { DISABILITY_STATUSES, ETHNICITIES, GENDERS, NO_ANSWERS, VETERAN_STATUSES } from "~/features/candidates/labels";
import { FieldRow, useFormState } from "~/ui/forms/action-form";
import { optionsOf, SelectField } from "~/ui/forms/fields";
import type { Prefill } from "./identity-fields";

export function DemographicFields({ prefill }: { prefill: Prefill }): ReactNode {
  const form = useFormState();
  function declineTheRest(): void {
    for (const [name, noAnswer] of Object.entries(NO_ANSWERS)) {
      const select = form.element.current?.elements.namedItem(name);
      if (select instanceof HTMLSelectElement) select.value ||= noAnswer;
    }
    form.markEdited(...Object.keys(NO_ANSWERS));
  }
  const question = (name: keyof typeof NO_ANSWERS, label: string, labels: Record<string, string>): ReactNode => (
    <SelectField name={name} label={label} options={optionsOf(labels)} defaultValue={prefill[name]} />
  );
  return (
    <>
      <FieldRow>
        {question("ethnicity", "Ethnicity", ETHNICITIES)}
        {question("gender", "Gender", GENDERS)}
      </FieldRow>
      <FieldRow>
        {question("veteran", "Veteran status", VETERAN_STATUSES)}
        {question("disabilities", "Disability status", DISABILITY_STATUSES)}
      </FieldRow>
      <Button variant="default" w="fit-content" onClick={declineTheRest}>
        Prefer not to answer the rest
      </Button>
    </>
  );
}
