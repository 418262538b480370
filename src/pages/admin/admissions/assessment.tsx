import type { ReactNode } from "react";
import { useState } from "react";
import { Link, redirect } from "react-router";
import { TrialView } from "~/features/admissions/ui/steps/trial-view";
import {
  type AssessmentDetails,
  publishInput,
  questionFileInput,
  questionInput,
  rulesInput,
} from "~/features/assessments/admin-schemas";
import { TASK_PASS_SCORE } from "~/features/assessments/labels";
import { byQuestionId } from "~/features/assessments/schemas";
import { ImportQuestions } from "~/features/assessments/ui/import-questions";
import { questionCounts } from "~/features/assessments/ui/question-counts";
import { QuestionForm } from "~/features/assessments/ui/question-form";
import { TranslateLinks } from "~/features/school/ui/translate-links";
import { pickParts } from "~/platform/edits";
import { byId } from "~/platform/fields";
import { formatShare, ratioOf } from "~/platform/ratio";
import { DeleteButton } from "~/ui/confirm-dialog";
import { DiscardDraft } from "~/ui/draft-editor";
import { AddDialog, EditDialog, FormDialog, openButton } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { CheckboxField, TextField } from "~/ui/forms/fields";
import { SaveButton } from "~/ui/forms/save-button";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { Notice } from "~/ui/notice";
import { PageHeader, Panel } from "~/ui/surfaces";
import type { Route } from "./+types/assessment";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ params, context: { api } }: Route.LoaderArgs): Promise<AssessmentDetails> {
  return api.bank.getAssessment({ ...params, draft: true });
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { bank } = args.context.api;
  return submitForm(args, {
    rules: withForm(rulesInput, bank.setRules),
    question: withForm(questionInput, bank.saveQuestion),
    delete: withForm(byQuestionId, (input) => bank.deleteQuestion({ ...input, draft: true })),
    import: withForm(questionFileInput, bank.importQuestions),
    publish: withForm(publishInput, bank.publishAssessment),
    discard: withForm(byId, (input) =>
      bank.discardAssessmentDraft(input).then(() => redirect("/admin/admissions/assessments")),
    ),
  });
}

function Rules({ assessment }: { assessment: AssessmentDetails }): ReactNode {
  const [tried, setTried] = useState("");
  return (
    <Panel title="Rules">
      <ActionForm
        intent="rules"
        values={{ draft: "on" }}
        editing={pickParts(assessment, "passMark", "timeLimitMinutes", "countsCode")}
      >
        <FieldRow>
          <TextField
            name="passMark"
            label="Pass mark"
            description={`Right answers, of ${assessment.outOf}.`}
            inputMode="numeric"
            defaultValue={assessment.passMark || ""}
            onChange={({ target }) => setTried(target.value.trim())}
          />
          <TextField
            name="timeLimitMinutes"
            label="Hard time limit in minutes"
            description="Empty for none."
            inputMode="numeric"
            defaultValue={assessment.timeLimitMinutes ?? ""}
          />
        </FieldRow>
        {/^[1-9]\d*$/.test(tried) && Number(tried) !== assessment.passMark && assessment.version !== null && (
          <TrialView path={`assessment-bank/${assessment.id}/trial?passMark=${tried}&outOf=${assessment.outOf}`} />
        )}
        <CheckboxField
          name="countsCode"
          label="Count the coding tasks towards passing"
          description={`A task with a score of ${TASK_PASS_SCORE} or more is then a right answer, and a result waits until every task has its score.`}
          defaultChecked={assessment.countsCode}
        />
        <SaveButton>Save rules</SaveButton>
      </ActionForm>
    </Panel>
  );
}

function Publication({ assessment: { version, hasDraft, revision } }: { assessment: AssessmentDetails }): ReactNode {
  if (!hasDraft) return null;
  return (
    <Notice tone="warm" title="This is a draft">
      {version > 0
        ? `Candidates get version ${version} until you publish it.`
        : "No program can use it until you publish it."}
      <Group gap="xs" mt="xs" align="flex-end">
        <ActionForm intent="publish" values={{ revision }}>
          <SubmitButton w="fit-content">Publish</SubmitButton>
        </ActionForm>
        {version > 0 && <DiscardDraft />}
      </Group>
    </Notice>
  );
}

export default function Assessment({ loaderData: assessment }: Route.ComponentProps): ReactNode {
  const { questions, results } = assessment;
  const lastPage = questions.at(-1)?.page ?? 1;
  const rows = questions.map((question, index) => ({
    id: question.id,
    number: index + 1,
    question,
    ...results[index],
  }));
  return (
    <>
      <PageHeader
        title={assessment.title}
        lead={`${assessment.hasDraft ? "Draft" : `Version ${assessment.version}`}: ${rows.length > 0 ? questionCounts(assessment) : "no questions yet"}. Attempts under way keep the version that they started with.`}
        back={{ to: "/admin/admissions/assessments", label: "Assessments" }}
      >
        <TranslateLinks place={`Assessment: ${assessment.title}`} />
        {rows.length > 0 && (
          <Button component={Link} to="preview" variant="default">
            Preview as a candidate
          </Button>
        )}
        <FormDialog title="Import questions" trigger={openButton("Import questions", { size: "sm" })}>
          {(close) => <ImportQuestions close={close} />}
        </FormDialog>
        <AddDialog label="Add a question">
          {(close) => <QuestionForm kind="choice" page={lastPage} close={close} />}
        </AddDialog>
        <AddDialog label="Add a coding task" secondary>
          {(close) => <QuestionForm kind="code" page={lastPage} close={close} />}
        </AddDialog>
      </PageHeader>
      <Publication assessment={assessment} />
      <Rules key={assessment.id} assessment={assessment} />
      <DataTable
        caption="Questions"
        rows={rows}
        wide="Question"
        columns={{
          Question: ({ number, question }) => (
            <>
              <Text size="sm" lineClamp={2}>
                <strong>{number}.</strong> {question.prompt}
              </Text>
              {question.kind === "choice" && question.snippet && (
                <Text size="xs" c="dimmed" className="mono" lineClamp={1}>
                  {question.snippet}
                </Text>
              )}
            </>
          ),
          Page: ({ question }) => question.page,
          Kind: ({ question }) => (question.kind === "choice" ? "Choice" : "Code"),
          "Answered right": ({ asked, right = 0 }) => (asked ? formatShare(ratioOf(right, asked)) : "Not asked yet"),
          Actions: ({ number, question }) => (
            <Group gap="xs" wrap="nowrap">
              <EditDialog what={`question ${number}`}>
                {(close) => <QuestionForm kind={question.kind} given={question} page={question.page} close={close} />}
              </EditDialog>
              <DeleteButton id={question.id} name="questionId" what={`question ${number}`} />
            </Group>
          ),
        }}
      />
    </>
  );
}
