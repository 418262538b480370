import type { ReactNode } from "react";
import { answerInWords, TOPICS } from "~/features/candidates/demographics";
import type { DemographicAnswers } from "~/features/candidates/schemas";
import type { LabelledAnswers } from "~/features/school/field-schemas";
import { answerFacts } from "~/features/school/ui/answer-facts";
import { DEMOGRAPHIC_LISTS } from "~/platform/choices";
import { Facts } from "~/ui/facts";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { Text } from "~/ui/kit/text";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";

/** For a holder of the special permission. Nothing is read until they ask. The page's action handles the intent "answers". */
export function AnswersPanel(): ReactNode {
  const form = useActionForm<{ answers: DemographicAnswers | null; fields: LabelledAnswers }>("answers");
  const { lists } = useSchool();
  const { answers, fields = [] } = form.result ?? {};
  const given = answers
    ? DEMOGRAPHIC_LISTS.map((name) => [TOPICS[name], answerInWords(lists, name, answers[name])])
    : [];
  return (
    <Panel title="Self-identification">
      {form.result && <Facts items={{ ...Object.fromEntries(given), ...answerFacts(fields) }} />}
      {answers === null && fields.length === 0 && <Text c="dimmed">They have given no answers.</Text>}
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
