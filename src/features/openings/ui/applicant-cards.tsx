import type { ReactNode } from "react";
import { Link } from "react-router";
import { recordPath } from "~/features/candidates/paths";
import type { JobApplicant, Posting } from "~/features/openings/schemas";
import { hirePath, profilePath } from "~/features/talent/paths";
import { Reasons, Score } from "~/features/talent/ui/reasons";
import { ConfirmDialog } from "~/ui/confirm-dialog";
import { openButton } from "~/ui/form-dialog";
import { ActionButton } from "~/ui/forms/action-button";
import { TextareaField } from "~/ui/forms/textarea-field";
import { Instant } from "~/ui/instant";
import { Button } from "~/ui/kit/button";
import { Group } from "~/ui/kit/layout";
import { Text } from "~/ui/kit/text";
import { Person } from "~/ui/person";
import { useMay } from "~/ui/rights";
import { ApplicationTag } from "./job-parts";
import classes from "./openings.module.css";

interface ApplicantProps {
  applicant: JobApplicant;
  job: Posting;
  forCompany: boolean;
}

function ApplicantCard({
  applicant: { id, candidate, state, match, note, appliedAt, canTurnDown, name: known },
  job,
  forCompany,
}: ApplicantProps): ReactNode {
  const decides = useMay()("hiring.manage") || forCompany;
  const name = known ?? "An earlier applicant";
  const requirementId = job.requirementId ?? undefined;
  const profile =
    candidate && (forCompany ? profilePath(candidate.id, requirementId) : recordPath(candidate.id, "hiring"));
  return (
    <article className={classes.card} aria-label={name}>
      <header>
        <Person
          name={name}
          photoUrl={candidate?.photoUrl}
          size={48}
          label={profile && <Link to={profile}>{name}</Link>}
          detail={
            candidate
              ? [candidate.title, candidate.location].filter(Boolean).join(" · ")
              : "Their profile is no longer shown."
          }
        />
        {match && <Score match={match} />}
      </header>
      {note && <p className={classes.quote}>{note}</p>}
      {match && state === "waiting" && <Reasons reasons={match.reasons} />}
      <footer>
        <Group gap="xs">
          <ApplicationTag state={state} />
          <Text c="dimmed" size="sm">
            Applied <Instant value={appliedAt} as="date" />
          </Text>
        </Group>
        {candidate && canTurnDown && decides && (
          <Group gap="xs">
            <ConfirmDialog
              intent="turnDown"
              values={{ applicationId: id }}
              question={`Tell ${name} no?`}
              done="They are told."
              confirmLabel="Turn down"
              trigger={openButton("Turn down", { "aria-label": `Turn down: ${name}` })}
            >
              <TextareaField
                name="note"
                label="What would help them next time (optional)"
                description="They are mailed a kind no, with these words."
                rows={3}
              />
            </ConfirmDialog>
            {!job.hasLogin && state === "waiting" && (
              <ActionButton intent="invited" values={{ applicationId: id }}>
                They want to talk
              </ActionButton>
            )}
            {!job.hasLogin && (
              <Button component={Link} to={recordPath(candidate.id, "hiring")} size="xs" variant="default">
                Record the job
              </Button>
            )}
            {job.hasLogin && state === "waiting" && (
              <Button
                component={Link}
                to={
                  forCompany
                    ? hirePath(candidate.id, requirementId, job.title)
                    : `/admin/interviews/new/${candidate.id}?${new URLSearchParams({ role: job.title, q: job.company })}`
                }
                size="xs"
                aria-label={`Invite to an interview: ${name}`}
              >
                Invite to an interview
              </Button>
            )}
          </Group>
        )}
      </footer>
    </article>
  );
}

/** The page's action handles the intent "turnDown". */
export function ApplicantCards({
  applicants,
  ...about
}: Omit<ApplicantProps, "applicant"> & { applicants: JobApplicant[] }): ReactNode {
  return (
    <div className={classes.cards}>
      {applicants.map((applicant) => (
        <ApplicantCard key={applicant.id} applicant={applicant} {...about} />
      ))}
    </div>
  );
}
