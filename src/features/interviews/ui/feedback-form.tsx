import { type ReactNode, useId, useState } from "react";
import { DECISIONS, MAX_RATING, RATINGS } from "~/features/interviews/labels";
import type { FeedbackForm as FeedbackPage } from "~/features/interviews/schemas";
import { ActionForm, SubmitButton, useActionForm } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, SelectField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import classes from "./interviews.module.css";

function RatingSlider({ name, label }: { name: string; label: string }): ReactNode {
  const id = useId();
  const [value, setValue] = useState("0");
  return (
    <div className={classes.rating}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        name={name}
        type="range"
        min={0}
        max={MAX_RATING}
        value={value}
        onChange={(event) => setValue(event.target.value)}
      />
      <span aria-hidden>
        <strong>{value}</strong> / {MAX_RATING}
      </span>
    </div>
  );
}

export function FeedbackForm({ interview, hrUsers }: Pick<FeedbackPage, "interview" | "hrUsers">): ReactNode {
  const form = useActionForm();
  const [decision, setDecision] = useState<string>();
  return (
    <ActionForm form={form} values={{ id: interview.id }}>
      {Object.entries(RATINGS).map(([name, label]) => (
        <RatingSlider key={name} name={name} label={label} />
      ))}
      <TextareaField name="optionalComments" label="Comments (optional)" rows={4} />
      <ChoiceField name="finalDecision" label="Final decision" options={optionsOf(DECISIONS)} onChoose={setDecision} />
      {decision === "Accepted" && (
        <SelectField
          name="hrUserId"
          label="Who takes it from here?"
          placeholder="I will"
          options={hrUsers.map(({ id, name }) => ({ value: id, label: `${name} (HR)` }))}
        />
      )}
      <SubmitButton size="md" w="fit-content">
        Submit feedback
      </SubmitButton>
    </ActionForm>
  );
}
