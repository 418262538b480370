import { IconChecklist } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link, redirect } from "react-router";
import { type AssessmentBank, assignmentInput, copyInput } from "~/features/assessments/admin-schemas";
import { TRACKS } from "~/features/assessments/labels";
import { questionCounts } from "~/features/assessments/ui/question-counts";
import { offered } from "~/platform/choices";
import { LANGUAGES, type Language } from "~/platform/code";
import { pickParts } from "~/platform/edits";
import { byId } from "~/platform/fields";
import { DeleteButton } from "~/ui/confirm-dialog";
import { AddDialog } from "~/ui/form-dialog";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { SelectField, TextField } from "~/ui/forms/fields";
import { SaveButton } from "~/ui/forms/save-button";
import { type FormReply, submitForm, withForm } from "~/ui/forms/submit-form";
import { DataTable } from "~/ui/lists/data-table";
import { Notice } from "~/ui/notice";
import { useSchool } from "~/ui/school";
import { EmptyState, Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import type { Route } from "./+types/assessments";
import { AdmissionsHeader } from "./admissions-header";

export { clientAction } from "~/ui/forms/client-action";

export function loader({ context: { api } }: Route.LoaderArgs): Promise<AssessmentBank> {
  return api.bank.getBank();
}

export function action(args: Route.ActionArgs): Promise<FormReply> {
  const { bank } = args.context.api;
  return submitForm(args, {
    assign: withForm(assignmentInput, bank.assignAssessments),
    delete: withForm(byId, bank.deleteAssessment),
    copy: withForm(copyInput, async (input) =>
      redirect(`/admin/admissions/assessments/${(await bank.copyAssessment(input)).id}`),
    ),
  });
}

function Assignment({
  assignment,
  assessments,
}: { assignment: AssessmentBank["assignments"][number] } & Pick<AssessmentBank, "assessments">): ReactNode {
  const tracks =
    offered(useSchool().lists.bootcamps).length > 0 ? (["standard", "bootcamp"] as const) : (["standard"] as const);
  const options = assessments
    .filter(({ version }) => version > 0)
    .map(({ id, title }) => ({ value: id, label: title }));
  return (
    <Panel title={assignment.courseName}>
      <ActionForm intent="assign" values={{ course: assignment.course }} editing={pickParts(assignment, ...tracks)}>
        <FieldRow>
          {tracks.map((track) => (
            <SelectField
              key={track}
              name={track}
              label={tracks.length > 1 ? TRACKS[track] : "Assessment"}
              placeholder={track === "standard" ? "No assessment" : "The same"}
              options={options}
              defaultValue={assignment[track] ?? ""}
            />
          ))}
        </FieldRow>
        <SaveButton>Save choice</SaveButton>
      </ActionForm>
    </Panel>
  );
}

export default function Assessments({
  loaderData: { assessments, assignments, runnable },
}: Route.ComponentProps): ReactNode {
  const missing = (Object.keys(LANGUAGES) as Language[]).filter((language) => !runnable.includes(language));
  return (
    <>
      <AdmissionsHeader
        title="Assessments"
        lead="A program may have one, or none. Ready-made questions are public, so change them before they matter."
      >
        <AddDialog label="Add assessment">
          {() => (
            <ActionForm intent="copy">
              <TextField name="title" label="Title" autoComplete="off" data-autofocus />
              <SelectField
                name="from"
                label="Start from a copy of"
                placeholder="Nothing: start blank"
                options={assessments.map(({ id, title }) => ({ value: id, label: title }))}
              />
              <SubmitButton size="md">Add and edit</SubmitButton>
            </ActionForm>
          )}
        </AddDialog>
      </AdmissionsHeader>
      {missing.length > 0 && assessments.some(({ taskCount }) => taskCount > 0) && (
        <Notice
          tone="warm"
          title={`This server cannot run ${missing.map((language) => LANGUAGES[language]).join(" or ")}`}
        >
          Such answers are kept, marked "Not run" and scored by hand. To run them, install bubblewrap, Python 3 and a
          JDK.
        </Notice>
      )}
      {assessments.length === 0 ? (
        <Panel>
          <EmptyState icon={IconChecklist} title="No assessments">
            Without one, an application goes straight to the queue.
          </EmptyState>
        </Panel>
      ) : (
        <DataTable
          caption="Assessments"
          rows={assessments}
          columns={{
            Assessment: ({ id, title, hasDraft }) => (
              <>
                <Link to={`/admin/admissions/assessments/${id}`}>{title}</Link>{" "}
                {hasDraft && <Tag tone="warm">Draft</Tag>}
              </>
            ),
            Questions: (row) => (row.choiceCount + row.taskCount > 0 ? questionCounts(row) : "None yet"),
            "Pass mark": ({ passMark, outOf }) => `${passMark} of ${outOf}`,
            "Time limit": ({ timeLimitMinutes }) => (timeLimitMinutes ? `${timeLimitMinutes} min` : "None"),
            Passed: ({ passed, taken }) => (taken > 0 ? `${passed} of ${taken}` : "Not taken yet"),
            Actions: ({ id, title, taken }) => taken === 0 && <DeleteButton id={id} what={title} />,
          }}
        />
      )}
      {assessments.length > 0 &&
        assignments.map((assignment) => (
          <Assignment key={assignment.course} assignment={assignment} assessments={assessments} />
        ))}
    </>
  );
}
