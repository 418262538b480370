import type { ReactNode } from "react";
import type { FollowUpQuestion } from "~/features/placements/job-schemas";
import { Trans, t } from "~/platform/macros";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { CheckboxField, optionsOf, TextField } from "~/ui/forms/fields";
import { useChoice } from "~/ui/forms/use-choice";
import { Text } from "~/ui/kit/text";
import { JobFields } from "./job-fields";
import { PayFields } from "./pay-fields";

/** Asks only what the first answer makes necessary. */
export function FollowUpForm({ knownJob }: Pick<FollowUpQuestion, "knownJob">): ReactNode {
  const form = useActionForm();
  const [situation, setSituation] = useChoice(form, "situation");

  const situations = {
    ...(knownJob && { same_job: t`I work at ${knownJob.employerName}` }),
    new_job: knownJob ? t`I have another job` : t`I have a job`,
    seeking: t`I am looking for a job`,
    not_seeking: t`I am not working, and not looking`,
  };
  return (
    <ActionForm form={form}>
      <ChoiceField
        name="situation"
        label={t`What describes you best?`}
        options={optionsOf(situations)}
        initial={[situation]}
        onChoose={setSituation}
      />
      {situation === "same_job" && !knownJob?.hasPay && <PayFields />}
      {situation === "new_job" && <JobFields />}
      {knownJob && situation && situation !== "same_job" && (
        <>
          <TextField
            name="leftOn"
            type="date"
            label={t`Your last day at ${knownJob.employerName}`}
            description={situation === "new_job" && t`Leave it empty if you still work there too.`}
          />
          <CheckboxField name="neverStarted" label={t`I never started there`} />
        </>
      )}
      <Text size="sm" c="dimmed">
        <Trans>The school's admins see your answer. Only a cohort's totals are published.</Trans>
        {situation === "new_job" && ` ${t`A full-time job in the field takes your profile off the employers' list.`}`}
      </Text>
      <SubmitButton size="md">
        <Trans>Send my answer</Trans>
      </SubmitButton>
    </ActionForm>
  );
}
