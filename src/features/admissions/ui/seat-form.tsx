import type { ReactNode } from "react";
import type { Cohort } from "~/features/school/schemas";
import { cohortOptions } from "~/features/school/ui/cohort-options";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { SelectField } from "~/ui/forms/fields";
import { Text } from "~/ui/kit/text";
import { PageLink } from "~/ui/rights";

/** The page's action handles the intent "enrol". */
export function SeatForm({ cohorts }: { cohorts: Cohort[] }): ReactNode {
  if (cohorts.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        This program has no cohort to join. <PageLink to="/admin/cohorts">Add a cohort</PageLink> first.
      </Text>
    );
  }
  return (
    <ActionForm intent="enrol">
      <SelectField name="cohortId" label="Give a seat in" options={cohortOptions(cohorts)} />
      <SubmitButton>Admit and enroll</SubmitButton>
    </ActionForm>
  );
}
