import type { ReactNode } from "react";
import { recordPath } from "~/features/candidates/paths";
import { FollowUpState, JobEvidence, jobName } from "~/features/placements/ui/job-evidence";
import { OUTCOMES, SEAT_STATUSES } from "~/features/reports/outcomes/labels";
import type { OutcomePerson } from "~/features/reports/outcomes/schemas";
import { formatDate } from "~/platform/time";
import { Text } from "~/ui/kit/text";
import { DataTable } from "~/ui/lists/data-table";
import { PageLink } from "~/ui/rights";
import { Tag } from "~/ui/tag";
import classes from "./outcomes.module.css";

function Who({ person, withinReach, cohort, status, leftOn }: OutcomePerson): ReactNode {
  return (
    <div className={classes.lines}>
      {person && withinReach ? (
        <PageLink to={recordPath(person.id, "hiring")}>{person.name}</PageLink>
      ) : (
        (person?.name ?? <em>An erased record</em>)
      )}
      <small>
        {cohort} · {SEAT_STATUSES[status]} {leftOn && formatDate(leftOn)}
      </small>
    </div>
  );
}

function CountsAs({ outcome, status, counted, employed90 }: OutcomePerson): ReactNode {
  if (status === "enrolled") return <Tag>Yet to graduate</Tag>;
  if (!outcome)
    return <Tag>{status === "graduated" ? "Not a job seeker" : counted ? "Not graduated" : "Not counted"}</Tag>;
  const inField = outcome === "full_time" || outcome === "contract" || outcome === "part_time";
  return (
    <div className={classes.lines}>
      <Tag tone={inField ? "good" : outcome === "unknown" ? "warm" : "neutral"}>{OUTCOMES[outcome]}</Tag>
      {employed90 && <small>In field on day 90</small>}
    </div>
  );
}

function Evidence({ status, counted, lastRefundOn, seeksWork, jobs, followUps }: OutcomePerson): ReactNode {
  if (status === "enrolled")
    return <Text size="sm">Still enrolled. Last refund date: {formatDate(lastRefundOn)}.</Text>;
  if (status !== "graduated") {
    const refund = `the last refund date, ${formatDate(lastRefundOn)}`;
    return <Text size="sm">{counted ? `Did not leave by ${refund}.` : `Left by ${refund}.`}</Text>;
  }
  return (
    <div className={classes.lines}>
      {seeksWork === false && <Text size="sm">Said at enrollment that they would not seek a job in the field.</Text>}
      {jobs.map((job) => (
        <div key={job.id}>
          <Text size="sm" fw={600}>
            {jobName(job)} {!job.decides && <small>(not what day 180 rests on)</small>}
          </Text>
          <JobEvidence job={job} />
          {job.predatesCohort && <Tag tone="warm">Began before the cohort did</Tag>}
        </div>
      ))}
      {followUps.map((followUp) => (
        <small key={followUp.day}>
          Day {followUp.day}: <FollowUpState followUp={followUp} />
        </small>
      ))}
      {seeksWork === null && <small>No answer from enrollment on seeking a job, so they count as seeking one.</small>}
      {seeksWork !== false && jobs.length + followUps.length === 0 && <small>No job or follow-up on record.</small>}
    </div>
  );
}

export function OutcomePeople({ caption, people }: { caption: string; people: OutcomePerson[] }): ReactNode {
  return (
    <DataTable
      caption={caption}
      rows={people}
      wide="Evidence"
      columns={{ Name: Who, "Counts as": CountsAs, Evidence }}
    />
  );
}
