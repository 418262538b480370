import type { ReactNode } from "react";
import type { FollowUpRecord, Placement } from "~/features/placements/job-schemas";
import {
  EMPLOYMENT_TYPES,
  FOLLOW_UP_ANSWERS,
  PLACEMENT_ENDINGS,
  PLACEMENT_SOURCES,
  payOf,
} from "~/features/placements/labels";
import { formatDate } from "~/platform/time";
import { Instant } from "~/ui/instant";
import { Text } from "~/ui/kit/text";
import { useSchool } from "~/ui/school";

export function jobName({ role, employerName }: Pick<Placement, "role" | "employerName">): string {
  return [role, employerName].filter(Boolean).join(" at ") || "A job";
}

/** A job's terms, its end, and how the school knows. */
export function JobEvidence({ job }: { job: Placement }): ReactNode {
  const { currency } = useSchool();
  const { ending, endedOn, endReason, evidence } = job;
  const terms = [
    EMPLOYMENT_TYPES[job.employmentType],
    job.inField ? "in field" : "out of field",
    `from ${formatDate(job.startsOn)}`,
    payOf(job, currency) ?? "pay not reported",
  ];
  return (
    <div>
      <Text size="sm">{terms.join(" · ")}</Text>
      {ending && (
        <Text size="sm" c="var(--accent-ink)">
          {PLACEMENT_ENDINGS[ending]}
          {ending === "ended" && endedOn && ` on ${formatDate(endedOn)}`}
          {endReason && `: ${endReason}`}
        </Text>
      )}
      <Text size="sm" c="dimmed">
        {PLACEMENT_SOURCES[job.source]}, <Instant value={job.recordedAt} as="date" />
        {evidence && `: ${evidence}`}
      </Text>
    </div>
  );
}

export function FollowUpState({ followUp }: { followUp: FollowUpRecord }): ReactNode {
  const { sentAt, answer, answeredAt, source } = followUp;
  if (answer && answeredAt && source) {
    return (
      <>
        {FOLLOW_UP_ANSWERS[answer]}. {PLACEMENT_SOURCES[source]}, <Instant value={answeredAt} as="date" />
      </>
    );
  }
  if (!sentAt) return "Not asked";
  return (
    <>
      No answer to the mail of <Instant value={sentAt} as="date" />
    </>
  );
}
