import type { ReactNode } from "react";
import { Link } from "react-router";
import { BOARD_PAGE, CLAIM_STATES, LEAD_STEPS, SCHOOL_JOBS_PAGE } from "~/features/openings/labels";
import type { JobApplication } from "~/features/openings/schemas";
import type { JobClaim, Lead } from "~/features/openings/search-schemas";
import { termsOf } from "~/features/placements/labels";
import { JobFields } from "~/features/placements/ui/job-fields";
import { Trans, t } from "~/platform/macros";
import { dateIn, formatDate } from "~/platform/time";
import { ConfirmDialog, DeleteButton } from "~/ui/confirm-dialog";
import { FormDialog, openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { ChoiceField } from "~/ui/forms/choice-field";
import { optionsOf, TextField } from "~/ui/forms/fields";
import { Instant } from "~/ui/instant";
import { Text } from "~/ui/kit/text";
import { Line, Lines } from "~/ui/lines";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import type { Tone } from "~/ui/tag";
import { Tag } from "~/ui/tag";
import { useSubmissionKey } from "~/ui/use-submission-key";
import { ApplicationTag } from "./job-parts";

// For a student, the page's action handles the intents "addLead", "leadStep", "deleteLead", "claim", "withdrawClaim" and "withdraw".

function useToday(): string {
  return dateIn(new Date(), useSchool().timeZone);
}

export function ClaimDialog({
  known,
  trigger,
}: {
  known?: { employerName: string; role: string };
  trigger(open: () => void): ReactNode;
}): ReactNode {
  return (
    <FormDialog title={t`Congratulations! Tell us about the job`} trigger={trigger}>
      {(close) => (
        <ActionForm intent="claim" done={t`Thank you. The school will confirm it.`} onDone={close}>
          <JobFields job={known} />
          <Text size="sm" c="dimmed">
            <Trans>
              Once the school has confirmed a full-time job in the field, employers no longer find your profile.
            </Trans>
          </Text>
          <SubmitButton>
            <Trans>Tell the school</Trans>
          </SubmitButton>
        </ActionForm>
      )}
    </FormDialog>
  );
}

export function LeadForm({ onDone }: { onDone(): void }): ReactNode {
  const { over: _, ...steps } = LEAD_STEPS;
  return (
    <ActionForm intent="addLead" values={{ id: useSubmissionKey() }} done={t`It is in your log.`} onDone={onDone}>
      <TextField name="company" label={t`Employer`} autoComplete="off" data-autofocus />
      <TextField name="role" label={t`Job title (optional)`} autoComplete="off" />
      <ChoiceField name="step" label={t`What happened?`} options={optionsOf(steps)} initial={["applied"]} />
      <TextField name="on" type="date" label={t`Date`} defaultValue={useToday()} />
      <SubmitButton>
        <Trans>Save</Trans>
      </SubmitButton>
    </ActionForm>
  );
}

function LeadActions({ lead: { id: leadId, company, role, step } }: { lead: Lead }): ReactNode {
  const today = useToday();
  const named = (label: string) => openButton(label, { "aria-label": `${label}: ${company}` });
  return (
    <>
      <ConfirmDialog
        intent="leadStep"
        values={{ leadId, step: "interview" }}
        question={t`An interview with ${company}`}
        done={t`It is in your log.`}
        confirmLabel={t`Save`}
        trigger={named(t`Log an interview`)}
      >
        <TextField name="on" type="date" label={t`Date`} defaultValue={today} />
      </ConfirmDialog>
      {step !== "over" && (
        <ClaimDialog known={{ employerName: company, role: role ?? "" }} trigger={named(t`I got the job`)} />
      )}
      {step !== "over" && (
        <ActionButton intent="leadStep" values={{ leadId, step: "over" }}>
          <Trans>It ended</Trans>
        </ActionButton>
      )}
      <DeleteButton id={leadId} name="leadId" intent="deleteLead" what={company} />
    </>
  );
}

export function LeadsPanel({ leads, own }: { leads: Lead[]; own?: boolean }): ReactNode {
  if (leads.length === 0) return null;
  return (
    <Panel title={t`Applications elsewhere`}>
      <Lines label={t`Applications elsewhere`}>
        {leads.map((lead) => {
          const dates = [
            lead.appliedOn && t`applied on ${formatDate(lead.appliedOn)}`,
            ...lead.interviewsOn.map((day) => t`interview on ${formatDate(day)}`),
          ];
          return (
            <Line
              key={lead.id}
              title={lead.company}
              detail={[lead.role, ...dates, lead.step === "over" && LEAD_STEPS.over].filter(Boolean).join(" · ")}
            >
              {own && <LeadActions lead={lead} />}
            </Line>
          );
        })}
      </Lines>
    </Panel>
  );
}

export function JobApplicationsPanel({
  applications,
  own,
}: {
  applications: JobApplication[];
  own?: boolean;
}): ReactNode {
  if (applications.length === 0) return null;
  return (
    <Panel title={t`Applications through the school`}>
      <Lines label={t`Applications through the school`}>
        {applications.map(({ id, jobId, title, company, state, appliedAt, answer, ended }) => (
          <Line
            key={id}
            title={<Link to={`${own ? BOARD_PAGE : SCHOOL_JOBS_PAGE}/${jobId}`}>{title}</Link>}
            detail={
              <>
                {company} · <Instant value={appliedAt} as="date" />
                {answer && ` · “${answer}”`}
              </>
            }
          >
            <ApplicationTag state={state} />
            {own && !ended && (
              <ConfirmDialog
                intent="withdraw"
                values={{ applicationId: id }}
                question={t`Withdraw your application to ${company}?`}
                done={t`Your application is withdrawn.`}
                confirmLabel={t`Withdraw`}
                destructive
                trigger={openButton(t`Withdraw`, { "aria-label": `${t`Withdraw`}: ${title}` })}
              >
                <Trans>It no longer shows them your profile, and an interview that followed from it is canceled.</Trans>
              </ConfirmDialog>
            )}
          </Line>
        ))}
      </Lines>
    </Panel>
  );
}

const CLAIM_TONES: Record<JobClaim["state"], Tone> = { waiting: "warm", confirmed: "good", dismissed: "bad" };

export function ClaimsPanel({
  claims,
  actions,
}: {
  claims: JobClaim[];
  actions(claim: JobClaim): ReactNode;
}): ReactNode {
  const { currency } = useSchool();
  if (claims.length === 0) return null;
  return (
    <Panel title={t`Reported jobs`}>
      <Lines label={t`Reported jobs`}>
        {claims.map((claim) => (
          <Line
            key={claim.id}
            title={claim.employerName}
            detail={[termsOf(claim, currency), claim.dismissedBecause].filter(Boolean).join(" · ")}
          >
            <Tag tone={CLAIM_TONES[claim.state]}>{CLAIM_STATES[claim.state]}</Tag>
            {actions(claim)}
          </Line>
        ))}
      </Lines>
    </Panel>
  );
}
