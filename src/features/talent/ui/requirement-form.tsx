import { type ReactNode, useId } from "react";
import { INVALID_REQUIREMENT, LOCATION_SUGGESTIONS, TIMELINES, WORKPLACES } from "~/features/talent/labels";
import type { Requirement } from "~/features/talent/schemas";
import { pickParts } from "~/platform/edits";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { useSubmissionKey } from "~/ui/use-submission-key";
import classes from "./talent.module.css";

interface RequirementFormProps {
  positions: string[];
  /** The one to edit. Without it the form adds one. */
  requirement?: Requirement;
  onDone(): void;
}

/** The page's action handles the intents "add" and "edit". */
export function RequirementForm({ positions, requirement, onDone }: RequirementFormProps): ReactNode {
  const [newId, suggestions] = [useSubmissionKey(), useId()];
  return (
    <ActionForm
      intent={requirement ? "edit" : "add"}
      values={{ id: requirement?.id ?? newId }}
      incomplete={INVALID_REQUIREMENT}
      editing={
        requirement && pickParts(requirement, "position", "location", "workplace", "timeline", "openings", "skills")
      }
      onDone={onDone}
    >
      <div className={classes.requirementFields}>
        <SelectField
          name="position"
          label="Position"
          options={optionsOf([...new Set([...positions, requirement?.position ?? []].flat())])}
          defaultValue={requirement?.position}
          autoFocus={Boolean(requirement)}
          data-autofocus
        />
        <TextField
          name="location"
          label="Location"
          placeholder="City, State; or Remote"
          list={suggestions}
          autoComplete="off"
          defaultValue={requirement?.location}
        />
        <SelectField
          name="workplace"
          label="Workplace"
          placeholder={null}
          options={optionsOf(WORKPLACES)}
          defaultValue={requirement?.workplace}
        />
        <SelectField
          name="timeline"
          label="Duration"
          description="How soon they should start."
          describedBelow
          options={optionsOf(TIMELINES)}
          defaultValue={requirement?.timeline}
        />
        <TextField
          name="openings"
          label="Positions Available"
          inputMode="numeric"
          defaultValue={requirement?.openings ?? 1}
        />
      </div>
      <datalist id={suggestions}>
        {LOCATION_SUGGESTIONS.map((place) => (
          <option key={place} value={place} />
        ))}
      </datalist>
      <TextField
        name="skills"
        label="Skills (optional)"
        description="Separate them with commas"
        defaultValue={requirement?.skills.join(", ")}
      />
      <Group justify="flex-end">
        <Button variant="default" onClick={onDone}>
          Cancel
        </Button>
        <SubmitButton>{requirement ? "Set" : "Add"}</SubmitButton>
      </Group>
    </ActionForm>
  );
}
