import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import type { CaseCounts, CaseSummary } from "~/features/admissions/queue-schemas";
import { listed } from "~/platform/speech";
import { formatDate } from "~/platform/time";
import { Instant } from "~/ui/instant";
import { Tag } from "~/ui/tag";
import classes from "./steps.module.css";

/** A link to each step's list, by program. */
export function StepLists({ steps }: Pick<CaseCounts, "steps">): ReactNode {
  const [params] = useSearchParams();
  return [...new Set(steps.map(({ course }) => course))].map((course) => {
    const own = steps.filter((step) => step.course === course);
    return (
      <nav key={course} className={classes.lists} aria-label={`Steps of ${own[0]?.courseName}`}>
        <strong>{own[0]?.courseName}</strong>
        {own.map(({ stepId, title, total, onSchool }) => (
          <Link
            key={stepId}
            to={`?${new URLSearchParams({ state: "in_step", course, stepId })}`}
            aria-current={
              (params.get("state") === "in_step" &&
                params.get("course") === course &&
                params.get("stepId") === stepId) ||
              undefined
            }
          >
            {title} <strong>{total}</strong> {onSchool > 0 && <small>({onSchool} for us)</small>}
          </Link>
        ))}
      </nav>
    );
  });
}

/** Who is waiting on whom, and for how long. */
export function StepWait({ step }: { step: NonNullable<CaseSummary["step"]> }): ReactNode {
  const { waitingOn, meetingAt, days, reviewers, lastDay } = step;
  if (waitingOn === "meeting" && meetingAt)
    return (
      <Tag tone="good">
        Booked for <Instant value={meetingAt} as="date" />
      </Tag>
    );
  const whom = waitingOn === "applicant" ? "them" : reviewers.length > 0 ? listed(reviewers) : "us";
  const span = days === 0 ? "since today" : `${days} ${days === 1 ? "day" : "days"}`;
  return (
    <Tag tone={waitingOn === "school" ? "warm" : "neutral"}>
      Waits on {whom}: {span}
      {lastDay && `, until ${formatDate(lastDay, "shortDay")}`}
    </Tag>
  );
}
