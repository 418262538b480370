import type { ReactNode } from "react";
import { Link } from "react-router";
import type { StepKind } from "~/features/admissions/steps/kinds";
import { isBuiltInStep, STEP_KINDS } from "~/features/admissions/steps/kinds";
import { blankStep, titleOf } from "~/features/admissions/steps/plan";
import type { Criterion, EditablePlan, Step } from "~/features/admissions/steps/plan-schemas";
import { FieldRow } from "~/ui/forms/action-form";
import { NumberPart, newPartId, Ticks } from "~/ui/forms/row-inputs";
import type { Change } from "~/ui/forms/rows";
import { AddSelect, Rows, textOf } from "~/ui/forms/rows";
import { Textarea, TextInput } from "~/ui/kit/inputs";
import { Text } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";

type Staff = EditablePlan["staff"];

function StepFields({ step, change, staff }: { step: Step; change: Change<Step>; staff: Staff }): ReactNode {
  const { kind } = step;
  if (kind === "assessment")
    return (
      <Text size="sm" c="dimmed">
        Give or take away an assessment under <Link to="/admin/admissions/assessments">Assessments</Link>. A pass counts
        whenever it comes.
      </Text>
    );
  return (
    <>
      <TextInput label="Title" placeholder={STEP_KINDS[kind]} {...textOf(step, change, "title")} />
      <Textarea label="What the applicant is told (optional)" rows={2} {...textOf(step, change, "instructions")} />
      {kind === "documents" && (
        <Rows
          items={step.documents}
          onChange={(documents) => change({ documents })}
          nameOf={(_, index) => `document ${index + 1}`}
          fewest={1}
          adding={{ label: "Add a document", most: 10, make: () => ({ id: newPartId(), label: "" }) }}
        >
          {(item, changeItem, index) => (
            <TextInput
              aria-label={`Document ${index + 1}`}
              placeholder="Such as: Photo ID"
              {...textOf(item, changeItem, "label")}
            />
          )}
        </Rows>
      )}
      {kind === "session" && (
        <Text size="sm" c="dimmed">
          Add its dates under Interviews.
        </Text>
      )}
      {kind === "interview" && (
        <NumberPart whole label="Minutes" value={step.minutes} onChange={(minutes = 0) => change({ minutes })} />
      )}
      {kind === "review" && (
        <>
          <NumberPart
            whole
            label="Reviewers for each"
            value={step.reviewers}
            onChange={(reviewers = 0) => change({ reviewers })}
          />
          <Checkbox
            label="Assign them in turn"
            description="Otherwise you assign them in the queue."
            checked={step.inTurn}
            onChange={({ target }) => change({ inTurn: target.checked })}
          />
        </>
      )}
      {(kind === "interview" || kind === "review") && (
        <Ticks
          label={kind === "review" ? "Who reviews" : "Who interviews"}
          value={step.staffIds}
          onChange={(staffIds) => change({ staffIds })}
          description={
            kind === "review"
              ? "With nobody ticked, all of them."
              : "With nobody ticked, all who have published their hours."
          }
          options={staff.map(({ id, name }) => ({ value: id, label: name }))}
        />
      )}
    </>
  );
}

function detailOf({ kind, documents, minutes, reviewers, inTurn }: Step): string {
  if (kind === "review") return `${reviewers} ${inTurn ? "in turn" : "by hand"}`;
  return kind === "interview" ? `${minutes} minutes` : documents.map(({ label }) => label).join(", ");
}

/** The steps after the form. */
export function StepsEditor({
  steps,
  onChange,
  staff,
}: {
  steps: Step[];
  onChange(steps: Step[]): void;
  staff: Staff;
}): ReactNode {
  const kinds = (["documents", "session", "interview", "review"] as const).filter(
    (kind) => kind !== "session" || !steps.some((step) => step.kind === kind),
  );
  const add = (kind: StepKind): void =>
    onChange([
      ...steps,
      { ...blankStep(kind, newPartId()), documents: kind === "documents" ? [{ id: newPartId(), label: "" }] : [] },
    ]);
  return (
    <>
      <Rows<Step>
        items={steps}
        onChange={onChange}
        nameOf={(step, index) => `${index + 2}. ${titleOf(step)}`}
        detailOf={detailOf}
        isFixed={isBuiltInStep}
      >
        {(step, change) => <StepFields step={step} change={change} staff={staff} />}
      </Rows>
      <AddSelect
        label="Add a step"
        data={kinds.map((kind) => ({ value: kind, label: STEP_KINDS[kind] }))}
        onAdd={(kind) => add(kind as StepKind)}
      />
    </>
  );
}

export function RubricEditor({
  rubric,
  onChange,
}: {
  rubric: Criterion[];
  onChange(rubric: Criterion[]): void;
}): ReactNode {
  return (
    <Rows
      items={rubric}
      onChange={onChange}
      nameOf={(_, index) => `criterion ${index + 1}`}
      adding={{ label: "Add a criterion", most: 10, make: (): Criterion => ({ id: newPartId(), name: "" }) }}
    >
      {(criterion, change, index) => (
        <FieldRow>
          <TextInput
            aria-label={`Criterion ${index + 1}`}
            placeholder="Such as: Motivation"
            {...textOf(criterion, change, "name")}
          />
          <TextInput
            aria-label={`What earns a 5 in criterion ${index + 1}`}
            placeholder="What earns a 5 (optional)"
            {...textOf(criterion, change, "help")}
          />
        </FieldRow>
      )}
    </Rows>
  );
}
