import type { ReactNode } from "react";
import type { Mentor, Mentorship } from "~/features/training/mentor-schemas";
import { pickParts } from "~/platform/edits";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { CheckboxField, SelectField, TextField } from "~/ui/forms/fields";
import { PhotoField } from "~/ui/forms/file-field";
import { SaveButton } from "~/ui/forms/save-button";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Text } from "~/ui/kit/text";
import { PageLink } from "~/ui/rights";
import { Panel } from "~/ui/surfaces";

/** The page's action handles the intent "save". */
export function MentorForm({ mentor, onDone }: { mentor?: Mentor; onDone(): void }): ReactNode {
  return (
    <ActionForm
      intent="save"
      multipart
      values={mentor ? { id: mentor.id } : {}}
      editing={mentor && pickParts(mentor, "name", "title")}
      onDone={onDone}
    >
      <TextField name="name" label="Name" defaultValue={mentor?.name} autoComplete="off" data-autofocus />
      <TextField name="title" label="Job title and company" defaultValue={mentor?.title} autoComplete="off" />
      <PhotoField current={mentor?.photoUrl ?? null} />
      {mentor?.photoUrl && <CheckboxField name="removePhoto" label="Remove the picture" />}
      <SubmitButton size="md">{mentor ? "Save" : "Add mentor"}</SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intent "mentor". */
export function MentorPanel({ mentors, mentorship }: { mentors: Mentor[]; mentorship: Mentorship }): ReactNode {
  return (
    <Panel title="Mentor">
      {mentors.length === 0 ? (
        <Text size="sm" c="dimmed">
          The school has no mentors yet. <PageLink to="/admin/mentors">Add one</PageLink>.
        </Text>
      ) : (
        <ActionForm intent="mentor" editing={mentorship}>
          <SelectField
            name="mentorId"
            label="Mentored by"
            placeholder="Nobody"
            options={mentors.map(({ id, name }) => ({ value: id, label: name }))}
            defaultValue={mentorship.mentorId ?? ""}
          />
          <TextareaField
            name="recommendation"
            label="Their words for employers"
            rows={3}
            defaultValue={mentorship.recommendation ?? ""}
          />
          <SaveButton>Save mentor</SaveButton>
        </ActionForm>
      )}
    </Panel>
  );
}
