import { IconCamera } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import type { WorkQuestion } from "~/features/funders/gap-schemas";
import { JobFields } from "~/features/placements/ui/job-fields";
import { PayFields } from "~/features/placements/ui/pay-fields";
import { ANSWER_FILES } from "~/platform/file-choices";
import { LIMITS } from "~/platform/limits";
import { Trans, t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { CheckboxField, EmailField, optionsOf, TextField } from "~/ui/forms/fields";
import { DropBox } from "~/ui/forms/file-field";
import { useChoice } from "~/ui/forms/use-choice";
import { Text } from "~/ui/kit/text";

/** Asks only what the first answer makes necessary. */
export function WorkForm({ question }: { question: NonNullable<WorkQuestion["next"]> }): ReactNode {
  const form = useActionForm();
  const [answer, setAnswer] = useChoice(form, "answer");
  const [file, setFile] = useState<File>();

  const [label, answers] =
    question.about === "quarter"
      ? [
          t`Did you have a paid job of any kind between ${{ from: formatDate(question.from) }} and ${{ to: formatDate(question.to) }}?`,
          { worked: t`Yes`, no_work: t`No` },
        ]
      : [
          t`Can you help us prove your job at ${{ employer: question.employerName }}?`,
          { stub: t`I can send a pay stub`, employer: t`You may ask my employer`, no_proof: t`I would rather not` },
        ];
  return (
    <ActionForm form={form} values={{ questionId: question.id }} multipart>
      <ChoiceField name="answer" label={label} options={optionsOf(answers)} initial={[answer]} onChoose={setAnswer} />
      {answer === "worked" && <JobFields />}
      {answer === "stub" && (
        <DropBox
          name="file"
          label={t`Photo of a pay stub`}
          description={t`Cover your Social Security and bank numbers. We need only your name, the employer, the dates and the pay.`}
          {...ANSWER_FILES}
          accept={`image/*,${ANSWER_FILES.accept}`}
          maxBytes={LIMITS.documentBytes}
          icon={IconCamera}
          error={form.field("file").error}
          status={file?.name}
          onChoose={setFile}
        />
      )}
      {answer === "employer" && (
        <>
          <EmailField name="employerEmail" label={t`Email of your manager or of human resources`} autoComplete="off" />
          <CheckboxField
            name="agrees"
            label={t`I agree that the school tells them that I trained here, and asks them to confirm my job.`}
          />
        </>
      )}
      {answer && question.about === "job" && !question.hasPay && <PayFields />}
      {answer && answer !== "no_work" && (
        <TextField name="lastDay" type="date" label={t`Your last day there, if you have left`} />
      )}
      <Text size="sm" c="dimmed">
        <Trans>The school's staff see your answer, and report it to those who fund your training.</Trans>
      </Text>
      <SubmitButton size="md">
        <Trans>Send my answer</Trans>
      </SubmitButton>
    </ActionForm>
  );
}
