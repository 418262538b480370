import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { DISABILITY_STATUSES, ETHNICITIES, GENDERS, VETERAN_STATUSES } from "~/features/candidates/labels";
import type { DemographicAnswers } from "~/features/candidates/schemas";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Facts, Panel } from "~/ui/surfaces";

/** For a holder of the grant. Nothing is read until they ask. The page's action handles the intent "answers". */
export function AnswersPanel(): ReactNode {
  const form = useActionForm<{ answers: DemographicAnswers | null }>("answers");
  const answers = form.result?.answers;
  return (
    <Panel title="Self-identification">
      {answers && (
        <Facts
          items={{
            Ethnicity: ETHNICITIES[answers.ethnicity],
            Gender: GENDERS[answers.gender],
            "Veteran status": VETERAN_STATUSES[answers.veteran],
            "Disability status": DISABILITY_STATUSES[answers.disabilities],
          }}
        />
      )}
      {answers === null && <Text c="dimmed">They have given no answers.</Text>}
      {!form.result && (
        <ActionForm form={form}>
          <Text size="sm" c="dimmed">
            Your reading them goes in the audit log.
          </Text>
          <SubmitButton variant="default" w="fit-content">
            Show their answers
          </SubmitButton>
        </ActionForm>
      )}
    </Panel>
  );
}
