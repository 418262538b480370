export const CASE_STATES = {
  ready: "Ready for a decision",
  scoring: "Waiting for scores",
  unassessed: "Applied, not assessed",
  unapplied: "Assessed, not applied",
  in_step: "In a step",
  stopped: "Stopped by a rule",
  held: "On hold",
  reserved: "Reserve list",
  failed: "Did not pass",
  admitted: "Admitted",
  rejected: "Rejected",
  declined: "Declined or left",
} as const;

export type CaseState = keyof typeof CASE_STATES;

export const OUTCOMES = { admitted: "Admit", held: "Hold", rejected: "Reject" } as const;

export type Outcome = keyof typeof OUTCOMES;

/** How the note of a decision that moves somebody begins. */
export const MOVED_FROM = "Moved from";

export const REVIEWS_PAGE = "/admin/admissions/reviews";

export const STATUS_PAGE = "/my-application";

/** And that of one by which an offer lapses. @english */
export const NOT_ACCEPTED = "The seat was not accepted by";
