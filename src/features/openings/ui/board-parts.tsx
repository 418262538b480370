import { IconExternalLink } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { advertisedPay, BOARD_PAGE, OWN_SEARCH_PAGE } from "~/features/openings/labels";
import type { BoardJob } from "~/features/openings/schemas";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import type { Match } from "~/features/talent/schemas";
import { Reasons, Score } from "~/features/talent/ui/reasons";
import { Trans, t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { ActionForm, SubmitButton } from "~/ui/forms/action-form";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { useSchool } from "~/ui/school";
import { SectionTabs } from "~/ui/section-tabs";
import { Tag } from "~/ui/tag";
import { ApplicationTag, whereIs } from "./job-parts";
import classes from "./openings.module.css";

/** The page's action handles the intents "apply" and "addLead". */
export function ApplyAction({ job }: { job: BoardJob }): ReactNode {
  const { id, url, company, title, application } = job;
  if (url)
    return (
      <Group gap="xs">
        {job.noted ? (
          <Tag tone="good">
            <Trans>In your log</Trans>
          </Tag>
        ) : (
          <ActionForm intent="addLead" values={{ jobId: id, company, role: title }} done={t`It is in your log.`}>
            <SubmitButton variant="default">
              <Trans>I applied</Trans>
            </SubmitButton>
          </ActionForm>
        )}
        <Button
          component="a"
          href={url}
          target="_blank"
          rel="noreferrer"
          rightSection={<IconExternalLink size={16} role="img" aria-label={t`(opens in a new tab)`} />}
        >
          <Trans>Apply there</Trans>
        </Button>
      </Group>
    );
  return (
    <Group gap="xs">
      {application && <ApplicationTag state={application} />}
      {job.canApply && (
        <ConfirmDialog
          intent="apply"
          values={{ id }}
          question={t`Apply to ${company}?`}
          done={t`Your application is sent. You will hear an answer.`}
          confirmLabel={t`Send my profile`}
          trigger={openButton(t`Apply for this job`, {
            variant: "filled",
            size: "sm",
            "aria-label": t`Apply for this job: ${title}`,
          })}
        >
          <Text size="sm">
            <Trans>
              Only {company} sees your application, with your profile, grades and resume. You can withdraw it at any
              time.
            </Trans>
          </Text>
          <TextareaField name="note" label={t`A few words to them (optional)`} rows={2} />
        </ConfirmDialog>
      )}
    </Group>
  );
}

/** What speaks for them, and then what they lack. */
export function MatchReasons({ match }: { match: Match }): ReactNode {
  const [lacking, having] = [true, false].map((gap) => match.reasons.filter(({ kind }) => (kind === "gap") === gap));
  return (
    <div className={classes.halves}>
      {[[t`In your favor`, having] as const, [t`What you lack`, lacking] as const].map(([heading, reasons]) =>
        reasons?.length ? (
          <div key={heading}>
            <h3>{heading}</h3>
            <Reasons reasons={reasons} />
          </div>
        ) : null,
      )}
    </div>
  );
}

export function BoardCards({ jobs }: { jobs: BoardJob[] }): ReactNode {
  const { currency } = useSchool();
  return (
    <div className={classes.cards}>
      {jobs.map((job) => (
        <article key={job.id} className={classes.card} aria-label={job.title}>
          <header>
            <div>
              <h2>
                <Link to={`${BOARD_PAGE}/${job.id}`}>{job.title}</Link>
              </h2>
              <Text c="dimmed" size="sm">
                {job.company} · {whereIs(job)}
              </Text>
              <Text fw={600} size="sm">
                {[advertisedPay(job, currency), EMPLOYMENT_TYPES[job.employmentType]].filter(Boolean).join(" · ")}
              </Text>
            </div>
            <Score match={job.match} />
          </header>
          <MatchReasons match={job.match} />
          <footer>
            <Text c="dimmed" size="sm">
              <Trans>Apply by {formatDate(job.closesOn)}</Trans>
            </Text>
            <ApplyAction job={job} />
          </footer>
        </article>
      ))}
    </div>
  );
}

export function SearchTabs(): ReactNode {
  return (
    <SectionTabs
      label={t`Jobs`}
      tabs={[
        { label: t`Open jobs`, to: BOARD_PAGE },
        { label: t`Your search`, to: OWN_SEARCH_PAGE },
      ]}
    />
  );
}
