import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

/** ISO weekdays 1 to 5. */
export const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri"] as const;

export const EARLIEST_HOUR = 8;
export const LATEST_HOUR = 19;

export const DURATIONS = [30, 60] as const;

export const INTERVIEW_STATES = worded({
  held: msg`Awaiting approval`,
  invited: msg`Unconfirmed`,
  booked: msg`Booked`,
  completed: msg`Completed`,
  no_show: msg`No-show`,
  expired: msg`Expired`,
  declined: msg`Declined`,
  cancelled: msg`Canceled`,
});

export type InterviewState = keyof typeof INTERVIEW_STATES;

export const SIDES = worded({ candidate: msg`the candidate`, employer: msg`the company`, school: msg`the school` });

export type Side = keyof typeof SIDES;

/** With the interviewer and the candidate, that makes four. */
export const MAX_COLLEAGUES = 2;

/** Short enough to read out. */
export function jobIdOf(requirement: { id: string }): string {
  return requirement.id.slice(0, 6).toUpperCase();
}

export const RATINGS = {
  communicationSkills: "Communication skills",
  technicalDepth: "Technical depth",
  technicalBreadth: "Technical breadth",
  problemSolvingSkills: "Problem-solving skills",
  fundamentalConcepts: "Fundamental concepts",
} as const;

export const MAX_RATING = 5;

export const MAX_COMMENTS = 5000;

/** Codes. @english */
export const DECISIONS = ["Accepted", "Pending", "Rejected"] as const;

export type Decision = (typeof DECISIONS)[number];

export const PROCESS_STATES = {
  invited: "Invited",
  interviewing: "Interviewing",
  pending: "Decision pending",
  accepted: "Accepted",
  offered: "Offered",
  hired: "Hired",
  closed: "Closed",
} as const;

export type ProcessState = keyof typeof PROCESS_STATES;
