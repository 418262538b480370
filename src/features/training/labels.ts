import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

export const ENDINGS = {
  graduated: "Graduated",
  not_completed: "Not completed",
  deferred: "Deferred",
  withdrawn: "Withdrawn",
} as const;

export const ENROLMENT_STATUSES = { enrolled: "Enrolled", ...ENDINGS } as const;

export const SEATLESS_STATUSES = ["deferred", "withdrawn", "released"] as const;

export const REFUND_DECISIONS = {
  undecided: "Refund undecided",
  owed: "Refund owed",
  refunded: "Refunded",
  none: "No refund",
} as const;

export const EVENT_KINDS = worded({
  lecture: msg`Lecture`,
  recitation: msg`Recitation`,
  coaching: msg`Coaching`,
  webinar: msg`Webinar`,
  other: msg`Other`,
});

export const MAX_COHORT_WEEKS = 156;

export const MAX_GRADE_CHANGES = 2000;

export const registerPath = ({ id, cohortId }: { id: string; cohortId: string }): string =>
  `/cohorts/${cohortId}/attendance/${id}`;
