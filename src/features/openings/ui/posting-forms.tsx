import type { ReactNode } from "react";
import { useState } from "react";
import type { Posting } from "~/features/openings/schemas";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { AmountField, PAY_PERIODS } from "~/features/placements/ui/pay-fields";
import { WORKPLACES } from "~/features/talent/labels";
import type { Requirement } from "~/features/talent/schemas";
import { pickParts } from "~/platform/edits";
import { addDays, dateIn } from "~/platform/time";
import { ActionForm, FieldRow, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import type { Option } from "~/ui/forms/fields";
import { optionsOf, SelectField, TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Text } from "~/ui/kit/text";
import { Checkbox } from "~/ui/kit/ticks";
import { useSchool } from "~/ui/school";
import { useSubmissionKey } from "~/ui/use-submission-key";

const USUAL_DAYS_OPEN = 30;

const TERMS = ["title", "description", "employmentType", "payPer", "payFrom", "payTo", "closesOn"] as const;

function TermFields({ job }: { job?: Posting | undefined }): ReactNode {
  const today = dateIn(new Date(), useSchool().timeZone);
  const hundredths = (amount?: number | null): number | null => (amount ? Math.round(amount * 100) : null);
  return (
    <>
      <TextField name="title" label="Job title" autoComplete="off" defaultValue={job?.title} />
      <TextareaField
        name="description"
        label="Description"
        description="The work, the team and the hours, in plain words."
        rows={6}
        defaultValue={job?.description}
      />
      <FieldRow>
        <SelectField
          name="employmentType"
          label="Employment type"
          placeholder={null}
          options={optionsOf(EMPLOYMENT_TYPES)}
          defaultValue={job?.employmentType}
        />
        <TextField
          name="closesOn"
          type="date"
          label="Last day to apply"
          min={today}
          defaultValue={job?.closesOn ?? addDays(today, USUAL_DAYS_OPEN)}
        />
      </FieldRow>
      <ChoiceField
        name="payPer"
        label="How it is paid"
        options={optionsOf(PAY_PERIODS)}
        initial={[job?.payPer ?? "year"]}
      />
      <FieldRow>
        <AmountField name="payFrom" label="Pay" hundredths={hundredths(job?.payFrom)} />
        <AmountField name="payTo" label="Up to (optional)" hundredths={hundredths(job?.payTo)} />
      </FieldRow>
    </>
  );
}

interface FormProps {
  onDone(): void;
}

/** For a company. The page's action handles the intent "publish". */
export function PublishForm({
  requirements,
  held,
  onDone,
}: FormProps & { requirements: Requirement[]; held: boolean }): ReactNode {
  return (
    <ActionForm
      intent="publish"
      values={{ id: useSubmissionKey() }}
      done={held ? "The school will look at it first." : "Students can apply now."}
      onDone={onDone}
    >
      <SelectField
        name="requirementId"
        label="Requirement"
        description="It gives the job its program, place and skills."
        placeholder={requirements.length > 1 ? "Select" : null}
        options={requirements.map(({ id, position, location }) => ({ value: id, label: `${position}, ${location}` }))}
      />
      <TermFields />
      <SubmitButton>{held ? "Send for approval" : "Publish"}</SubmitButton>
    </ActionForm>
  );
}

/** The page's action handles the intent "edit". */
export function TermsForm({ job, held, onDone }: FormProps & { job: Posting; held: boolean }): ReactNode {
  return (
    <ActionForm intent="edit" editing={pickParts(job, ...TERMS)} onDone={onDone}>
      <TermFields job={job} />
      {held && (
        <Text size="sm" c="dimmed">
          A change takes it off the board until the school has approved it.
        </Text>
      )}
      <SubmitButton>Save</SubmitButton>
    </ActionForm>
  );
}

/** For staff. The page's action handles the intents "post" and "editWhole". */
export function SchoolPostingForm({
  job,
  companies = [],
  programmes,
  onDone,
}: FormProps & { job?: Posting; companies?: Option[]; programmes: Option[] }): ReactNode {
  const key = useSubmissionKey();
  const [isPartner, setIsPartner] = useState(job ? job.organizationId !== null : companies.length > 0);
  const editing = job && {
    ...pickParts(job, ...TERMS, "course", "location", "workplace", "url"),
    skills: job.skills.join(", "),
    company: isPartner ? null : job.company,
  };
  return (
    <ActionForm
      intent={job ? "editWhole" : "post"}
      values={job ? {} : { id: key }}
      editing={editing}
      done={job ? undefined : "Students see it now."}
      onDone={onDone}
    >
      {!job && isPartner && <SelectField name="organizationId" label="Company" options={companies} />}
      {!job && companies.length > 0 && (
        <Checkbox
          label="The company is no partner of ours"
          checked={!isPartner}
          onChange={() => setIsPartner(!isPartner)}
        />
      )}
      {!isPartner && (
        <TextField name="company" label="Name of the company" autoComplete="off" defaultValue={job?.company} />
      )}
      <TextField
        name="url"
        label={isPartner ? "Link to apply elsewhere (optional)" : "Link to apply"}
        description={isPartner && "Without one, students apply here with their profile."}
        inputMode="url"
        placeholder="https://"
        defaultValue={job?.url ?? undefined}
      />
      <TermFields job={job} />
      <FieldRow>
        <TextField
          name="location"
          label="Location"
          placeholder="City, State; or Remote"
          autoComplete="off"
          defaultValue={job?.location}
        />
        <SelectField
          name="workplace"
          label="Workplace"
          placeholder={null}
          options={optionsOf(WORKPLACES)}
          defaultValue={job?.workplace}
        />
      </FieldRow>
      <SelectField
        name="course"
        label="Program that suits it"
        options={programmes}
        defaultValue={job?.course ?? undefined}
      />
      <TextField
        name="skills"
        label="Skills (optional)"
        description="Separate them with commas"
        defaultValue={job?.skills.join(", ")}
      />
      <SubmitButton>{job ? "Save" : "Post the job"}</SubmitButton>
    </ActionForm>
  );
}
