import { ENROLMENT_STATUSES } from "~/features/training/labels";
import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

export const SEAT_STATUSES = { ...ENROLMENT_STATUSES, moved: "Moved to another cohort" } as const;

const ENDINGS = {
  full_time: msg`Full-time in field`,
  contract: msg`Apprenticeship or contract in field`,
  part_time: msg`Part-time in field`,
  out_of_field: msg`Out of field`,
  seeking: msg`Seeking, or yet to start`,
  stopped: msg`No longer seeking`,
  unknown: msg`Unknown`,
};

export const OUTCOMES = worded({ ...ENDINGS });

export type Outcome = keyof typeof OUTCOMES;

/** The people behind each numerator and denominator. */
export const OUTCOME_GROUPS = worded({
  everybody: "Everybody who enrolled",
  counted: "Enrolled past the last refund date",
  graduates: "Graduates",
  not_seeking: "Said at the start they would not seek a job",
  job_seekers: "Job-seeking graduates",
  employed180: "In field on day 180",
  employed90: "In field on day 90",
  pay_reported: "In field, with pay reported",
  ...ENDINGS,
});

export type OutcomeGroup = keyof typeof OUTCOME_GROUPS;

/** With fewer reports than this, a published median would say too much about one person. */
export const MIN_PUBLISHED_PAY_REPORTS = 10;

export const TOO_SMALL_TO_PUBLISH =
  "With fewer than 5 students or job-seeking graduates, readers could tell who found a job.";

export function isTooSmallToPublish(cohort: Record<"graduation" | "employed180", { denominator: number }>): boolean {
  return [cohort.graduation, cohort.employed180].some(({ denominator }) => denominator > 0 && denominator < 5);
}
