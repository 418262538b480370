import type { ReactNode } from "react";
import {
  APPLICATION_STATES,
  type ApplicationState,
  advertisedPay,
  POSTING_STATES,
  type PostingState,
} from "~/features/openings/labels";
import type { PostedJob } from "~/features/openings/schemas";
import { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { saysOnlyRemote, WORKPLACES } from "~/features/talent/labels";
import { t } from "~/platform/macros";
import { formatDate } from "~/platform/time";
import { Facts } from "~/ui/facts";
import { useSchool } from "~/ui/school";
import { Panel } from "~/ui/surfaces";
import type { Tone } from "~/ui/tag";
import { Tag, Tags } from "~/ui/tag";
import classes from "./openings.module.css";

const TONES: Partial<Record<ApplicationState | PostingState, Tone>> = {
  held: "warm",
  open: "good",
  waiting: "warm",
  interviewing: "good",
  offered: "good",
  hired: "good",
};

export function PostingTag({ state }: { state: PostingState }): ReactNode {
  return <Tag tone={TONES[state]}>{POSTING_STATES[state]}</Tag>;
}

export function ApplicationTag({ state }: { state: ApplicationState }): ReactNode {
  return <Tag tone={TONES[state]}>{APPLICATION_STATES[state]}</Tag>;
}

export function whereIs({ location, workplace }: PostedJob): string {
  return saysOnlyRemote(location) ? WORKPLACES.remote : `${location} (${WORKPLACES[workplace]})`;
}

export function JobDescription({ job }: { job: PostedJob }): ReactNode {
  return (
    <Panel title={t`About the job`}>
      <p className={classes.prose}>{job.description}</p>
    </Panel>
  );
}

export function JobFacts({ job }: { job: PostedJob }): ReactNode {
  const { currency } = useSchool();
  const facts = {
    [t`Pay`]: advertisedPay(job, currency),
    [t`Employment`]: EMPLOYMENT_TYPES[job.employmentType],
    [t`Location`]: whereIs(job),
    [t`Last day to apply`]: formatDate(job.closesOn),
    [t`Skills`]: job.skills.length > 0 && <Tags items={job.skills} />,
    [t`Apply at`]: job.url && (
      <a href={job.url} target="_blank" rel="noreferrer">
        {new URL(job.url).host}
      </a>
    ),
  };
  return (
    <Panel title={t`Details`}>
      <Facts items={facts} />
    </Panel>
  );
}
