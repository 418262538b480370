import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { CANDIDATE_ROLES, RELOCATE_SUMMARY } from "~/features/candidates/labels";
import { recordPath } from "~/features/candidates/paths";
import { backgroundPrefill, EducationFields, ExperienceFields } from "~/features/candidates/ui/background-fields";
import { DemographicFields } from "~/features/candidates/ui/demographic-fields";
import type { EditableRecord, UniversitySuggestion } from "~/features/records/schemas";
import { programmeOptions } from "~/features/school/ui/programme-options";
import { ActionForm, FieldRow, SubmitButton, useActionForm, useFormState } from "~/ui/forms/action-form";
import { CheckboxField, EmailField, optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { PhotoField, ResumeField } from "~/ui/forms/file-field";
import { UnsavedGuard } from "~/ui/forms/unsaved-guard";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Notice } from "~/ui/notice";
import { usePart } from "~/ui/school";
import { Columns, Panel } from "~/ui/surfaces";
import { type Choices, universityOptions } from "./candidate-filters";
import { ALL_CANDIDATES, mergePath } from "./record-links";

interface RecordFormProps extends Pick<Choices, "programmes" | "universities"> {
  /** Without one, the form adds a candidate. */
  record?: EditableRecord | undefined;
  suggestion?: UniversitySuggestion | undefined;
}

function AddressField({ record }: Pick<RecordFormProps, "record">): ReactNode {
  const { problem, field } = useFormState();
  const [typed, setTyped] = useState(record?.details.email ?? "");
  const corrected = record && typed.trim().toLowerCase() !== record.details.email;
  const existingId = field("email").error && problem?.existingId;
  return (
    <>
      <EmailField
        name="email"
        label="Email"
        autoComplete="off"
        defaultValue={record?.details.email}
        onChange={({ target }) => setTyped(target.value)}
      />
      {existingId && (
        <Notice tone="warm" title="Another record has this address">
          <Link to={recordPath(existingId)} target="_blank">
            Open that record
          </Link>
          {record && (
            <>
              . If it is the same person, <Link to={mergePath(existingId, record.id)}>merge the two</Link>.
            </>
          )}
        </Notice>
      )}
      {corrected && !existingId && (
        <Notice>
          Links that were mailed to {record.details.email} will stop working, and those still needed go to the new
          address.
        </Notice>
      )}
      {corrected && record.account === "active" && (
        <CheckboxField
          name="clearPassword"
          label="Somebody else may have set the password"
          description="Clears it and two-step sign-in, and sends a new invitation."
        />
      )}
    </>
  );
}

function PersonPanel({ record }: RecordFormProps): ReactNode {
  const details = record?.details;
  return (
    <Panel title="Person">
      <FieldRow>
        <TextField name="first" label="First name" autoComplete="off" defaultValue={details?.first} />
        <TextField name="last" label="Last name" autoComplete="off" defaultValue={details?.last} />
      </FieldRow>
      <AddressField record={record} />
      <FieldRow>
        <TextField name="phone" label="Phone" type="tel" autoComplete="off" defaultValue={details?.phone} />
        <TextField name="location" label="Location" defaultValue={details?.location} />
      </FieldRow>
      <SelectField
        name="relocate"
        label="Relocation"
        placeholder="Not known"
        options={optionsOf(RELOCATE_SUMMARY)}
        defaultValue={details?.relocate}
      />
      <TextField name="skills" label="Skills" description="Separate them with commas" defaultValue={details?.skills} />
    </Panel>
  );
}

function SchoolPanel({ record, programmes, universities, suggestion }: RecordFormProps): ReactNode {
  const details = record?.details;
  const [universityId, setUniversityId] = useState(details?.universityId ?? "");
  return (
    <Panel title="At the school">
      <FieldRow>
        <SelectField
          name="course"
          label="Program"
          options={programmeOptions(programmes)}
          defaultValue={details?.course}
        />
        <SelectField
          name="role"
          label="Availability"
          placeholder={null}
          description={record?.refusals.role}
          options={optionsOf(record?.refusals.role ? { PT: CANDIDATE_ROLES.PT } : CANDIDATE_ROLES)}
          defaultValue={details?.role}
        />
      </FieldRow>
      {universities.length > 0 && (
        <SelectField
          name="universityId"
          label="University"
          placeholder="Not linked"
          options={universityOptions(universities)}
          value={universityId}
          onChange={({ target }) => setUniversityId(target.value)}
        />
      )}
      {suggestion && !universityId && (
        <Group gap="xs">
          <Text size="sm" c="dimmed">
            Their education names “{suggestion.institution}”.
          </Text>
          <Button variant="default" size="xs" onClick={() => setUniversityId(suggestion.universityId)}>
            Use this university
          </Button>
        </Group>
      )}
    </Panel>
  );
}

function FilesPanel({ record }: RecordFormProps): ReactNode {
  const { resume, photoUrl, otherFiles = [] } = record ?? {};
  return (
    <Panel title="Files">
      <ResumeField />
      {resume && (
        <>
          <Text size="sm" truncate>
            Now: <a href={resume.url}>{resume.name}</a>
          </Text>
          <CheckboxField name="removeResume" label="Remove the resume" />
        </>
      )}
      <PhotoField current={photoUrl ?? null} />
      {photoUrl && <CheckboxField name="removePhoto" label="Remove the picture" />}
      {otherFiles.map(({ url, name }) => (
        <Text key={url} size="sm" truncate>
          Earlier: <a href={url}>{name}</a>
        </Text>
      ))}
    </Panel>
  );
}

function ConsentPanel({ record }: RecordFormProps): ReactNode {
  const hasUniversities = usePart("universities");
  return (
    <Panel title="Consent and account">
      <Text size="sm" c="dimmed">
        Check only what they have agreed to. It is recorded with today's date.
      </Text>
      <CheckboxField
        name="showToEmployers"
        label="Employers may see their profile"
        defaultChecked={record?.details.showToEmployers}
        disabled={Boolean(record?.refusals.showToEmployers)}
        description={record?.refusals.showToEmployers}
      />
      {(hasUniversities || record?.details.showToUniversity) && (
        <CheckboxField
          name="showToUniversity"
          label="Their university may follow their progress"
          defaultChecked={record?.details.showToUniversity}
          disabled={Boolean(record?.refusals.showToUniversity)}
          description={record?.refusals.showToUniversity}
        />
      )}
      {record?.account !== "active" && (
        <CheckboxField
          name="invite"
          label={record?.account === "invited" ? "Send the invitation again" : "Invite them to a student account"}
        />
      )}
    </Panel>
  );
}

export function RecordForm({ record: loaded, ...choices }: RecordFormProps): ReactNode {
  // The fields keep what they were filled with, so the version that is sent must too.
  const [record] = useState(loaded);
  const props = { record, ...choices };
  const form = useActionForm();
  const [edited, setEdited] = useState(false);
  const prefill = record ? backgroundPrefill(record.details) : {};
  function markEdited(name: string): void {
    setEdited(true);
    form.markEdited(name);
  }
  return (
    <>
      <ActionForm
        form={{ ...form, markEdited }}
        multipart
        values={record ? { id: record.id, version: record.version } : {}}
      >
        <Columns
          side={
            <>
              <ConsentPanel {...props} />
              <FilesPanel {...props} />
            </>
          }
        >
          <PersonPanel {...props} />
          <SchoolPanel {...props} />
          <Panel title="Education">
            <EducationFields prefill={prefill} />
          </Panel>
          <Panel title="Experience">
            <ExperienceFields prefill={prefill} />
          </Panel>
          <Panel title="Self-identification">
            <Text size="sm" c="dimmed">
              {record?.hasDemographics
                ? "Their answers are on record, and are not shown. Choose one only to replace it."
                : "Only what they have told you. Afterwards only they, and staff with the special permission to read self-identification, can see it."}
            </Text>
            <DemographicFields prefill={{}} />
          </Panel>
        </Columns>
        <Group>
          <SubmitButton>{record ? "Save changes" : "Add Candidate"}</SubmitButton>
          <Button component={Link} to={record ? recordPath(record.id) : ALL_CANDIDATES.to} variant="default">
            Cancel
          </Button>
        </Group>
      </ActionForm>
      <UnsavedGuard unsaved={edited && !form.pending} />
    </>
  );
}
