import { type ReactNode, useState } from "react";
import type { CaseSummary } from "~/features/admissions/queue-schemas";
import type { Cohort } from "~/features/school/schemas";
import { cohortOptions } from "~/features/school/ui/cohort-options";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { SelectField } from "~/ui/forms/fields";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { PageLink } from "~/ui/rights";
import { askedForAnotherCampus } from "./wanted-campus";

/** The page's action handles the intent "enrol". */
export function SeatForm({ cohorts, cases }: { cohorts: Cohort[]; cases: CaseSummary[] }): ReactNode {
  const [chosenId, choose] = useState<string>();
  const chosen = cohorts.find(({ id }) => id === chosenId);
  const wantedId = chosen && cases.find((one) => askedForAnotherCampus(one, chosen))?.wantedCampusId;
  const wanted = cohorts.find(({ campusId }) => campusId === wantedId)?.campus ?? "another campus";
  if (cohorts.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        This program has no cohort to join. <PageLink to="/admin/cohorts">Add a cohort</PageLink> first.
      </Text>
    );
  }
  return (
    <ActionForm intent="enrol">
      <SelectField
        name="cohortId"
        label="Give a seat in"
        options={cohortOptions(cohorts)}
        onChange={({ target }) => choose(target.value)}
      />
      {wantedId && <Notice tone="warm">They asked for {wanted}.</Notice>}
      <SubmitButton>Admit and enroll</SubmitButton>
    </ActionForm>
  );
}
