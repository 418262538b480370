import type { ReactNode } from "react";
import { jobParts } from "~/features/placements/job-parts";
import type { Employment, Placement } from "~/features/placements/job-schemas";
import { PLACEMENT_ENDINGS, WITHOUT_JOB } from "~/features/placements/labels";
import { dateIn } from "~/platform/time";
import { ConfirmDialog, DeleteButton } from "~/ui/confirm-dialog";
import { EditDialog, FormDialog, openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, TextField } from "~/ui/forms/fields";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { May } from "~/ui/rights";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import { FollowUpState, JobEvidence, jobName } from "./job-evidence";
import { JobFields } from "./job-fields";
import classes from "./placements.module.css";

function JobForm({ job, onDone }: { job?: Placement; onDone(): void }): ReactNode {
  return (
    <ActionForm
      intent={job ? "correctJob" : "addJob"}
      values={job && { placementId: job.id }}
      editing={job && jobParts(job)}
      onDone={onDone}
    >
      <JobFields job={job} />
      <TextareaField
        name="evidence"
        label="Evidence (optional)"
        description="How the school knows, such as an offer letter that you have seen."
        rows={2}
        defaultValue={job?.evidence ?? undefined}
      />
      {!job && (
        <Text size="sm" c="dimmed">
          A full-time job in the field takes them off the employers' list.
        </Text>
      )}
      <SubmitButton>Save job</SubmitButton>
    </ActionForm>
  );
}

function JobActions({ job }: { job: Placement }): ReactNode {
  const today = dateIn(new Date(), useSchool().timeZone);
  const [name, values] = [jobName(job), { placementId: job.id }];
  const reported = job.source !== "offer";
  return (
    <Group gap={6}>
      <EditDialog what={name}>{(close) => <JobForm job={job} onDone={close} />}</EditDialog>
      {reported && !job.ending && (
        <ConfirmDialog
          intent="endJob"
          values={values}
          question={`End the job: ${name}?`}
          done="The end of the job is recorded."
          confirmLabel="Record it"
          trigger={openButton("End job", { "aria-label": `End job: ${name}` })}
        >
          <ChoiceField name="ending" label="What happened?" options={optionsOf(PLACEMENT_ENDINGS)} />
          <TextField name="endedOn" type="date" label="Date" defaultValue={today} max={today} />
          <TextareaField name="reason" label="Reason" rows={2} />
        </ConfirmDialog>
      )}
      {reported && job.ending && (
        <ActionButton intent="reinstateJob" values={values}>
          Reinstate
        </ActionButton>
      )}
      {reported && (
        <DeleteButton intent="deleteJob" name="placementId" id={job.id} what={name}>
          <p>For a job that was recorded by mistake. If it is over, end it instead.</p>
        </DeleteButton>
      )}
    </Group>
  );
}

function FollowUpRow({ followUp }: { followUp: Employment["followUps"][number] }): ReactNode {
  const { cohortId, cohort, day, sentAt, canSend } = followUp;
  const values = { cohortId, day: String(day) };
  return (
    <Group component="li" justify="space-between" gap="xs" display="flex">
      <div>
        <Text size="sm" fw={600}>
          {day} days after {cohort}
        </Text>
        <Text size="sm" c="dimmed">
          <FollowUpState followUp={followUp} />
        </Text>
      </div>
      <May to="hiring.manage">
        <Group gap={6}>
          {canSend && (
            <ActionButton intent="sendFollowUp" values={values}>
              {sentAt ? "Mail again" : "Mail follow-up"}
            </ActionButton>
          )}
          <ConfirmDialog
            intent="noteAnswer"
            values={values}
            question={`What did they say about day ${day}?`}
            done="Their answer is recorded."
            confirmLabel="Record it"
            trigger={openButton("Record answer", { "aria-label": `Record answer for day ${day} after ${cohort}` })}
          >
            <Text size="sm">If they had a job, add the job instead.</Text>
            <ChoiceField name="answer" label="They were" options={optionsOf(WITHOUT_JOB)} />
          </ConfirmDialog>
        </Group>
      </May>
    </Group>
  );
}

/** What the outcomes report knows of one person, for an admin to complete and correct. */
export function EmploymentPanel({ employment: { jobs, followUps } }: { employment: Employment }): ReactNode {
  const add = (
    <FormDialog title="Add a job" trigger={openButton("Add a job")}>
      {(close) => <JobForm onDone={close} />}
    </FormDialog>
  );
  return (
    <Panel title="Employment" aside={<May to="hiring.manage">{add}</May>}>
      <ul className={classes.rows}>
        {jobs.length === 0 && (
          <Text component="li" size="sm" c="dimmed">
            No job on record. An accepted offer appears here by itself.
          </Text>
        )}
        {jobs.map((job) => (
          <li key={job.id}>
            <div>
              <h3>{jobName(job)}</h3>
              <JobEvidence job={job} />
            </div>
            <May to="hiring.manage">
              <JobActions job={job} />
            </May>
          </li>
        ))}
        {followUps.map((followUp) => (
          <FollowUpRow key={`${followUp.cohortId} ${followUp.day}`} followUp={followUp} />
        ))}
      </ul>
    </Panel>
  );
}
