import { type ReactNode, useState } from "react";
import { NOT_GRADED } from "~/features/candidates/ui/grades";
import type { CandidateSummary } from "~/features/candidates/views";
import { gradeParts } from "~/features/training/grade-parts";
import { say } from "~/platform/words";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { TextField } from "~/ui/forms/fields";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Panel } from "~/ui/surfaces";
import { Tag } from "~/ui/tag";
import classes from "./grades-form.module.css";

/** The page's action handles the intent "grades". */
export function GradesPanel({
  candidate,
  override,
}: {
  candidate: CandidateSummary;
  override: number | null;
}): ReactNode {
  const form = useActionForm("grades");
  const [saved, setSaved] = useState(false);
  const [overall = null] = candidate.grades;
  const skills = candidate.skillGrades;
  const cell = (name: string, label: string, value: number | null | undefined): ReactNode => (
    <TextField
      key={name}
      name={name}
      label={label}
      defaultValue={value ?? ""}
      inputMode="decimal"
      autoComplete="off"
      className={classes.cell}
      onChange={() => setSaved(false)}
    />
  );
  return (
    <Panel
      title="Grades"
      aside={
        <Tag tone={overall === null ? "neutral" : "good"}>
          {overall === null ? say(NOT_GRADED) : `Overall ${overall}`}
        </Tag>
      }
    >
      <ActionForm
        key={JSON.stringify([candidate.course, skills.map(({ label }) => label)])}
        form={form}
        values={Object.fromEntries(skills.map(({ label }, place) => [`skillNames[${place}]`, label]))}
        editing={gradeParts([override, ...skills.map(({ value }) => value)])}
        onDone={() => setSaved(true)}
      >
        <div className={classes.sheet}>
          {skills.map(({ label, value }, index) => cell(`skills[${index}]`, label, value))}
          {cell("overall", "Overall, if not the mean", override)}
        </div>
        <Group>
          <SubmitButton variant="default">Save grades</SubmitButton>
          <Text size="sm" c="dimmed" role="status">
            {saved ? "Saved" : "From 0 to 100"}
          </Text>
        </Group>
      </ActionForm>
    </Panel>
  );
}
