import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

/** In the order of a person's progress, then the two ways of leaving it. */
export const STAGES = worded({
  new: msg`New`,
  applied: msg`Applied`,
  assessed: msg`Assessed`,
  admitted: msg`Admitted`,
  enrolled: msg`Enrolled`,
  deferred: msg`Deferred`,
  not_completed: msg`Did not complete`,
  graduated: msg`Graduated`,
  available: msg`Available to employers`,
  interviewed: msg`Interviewed`,
  accepted: msg`Accepted by an employer`,
  offered: msg`Offer made`,
  hired: msg`Hired`,
  rejected: msg`Not admitted`,
  withdrew: msg`Withdrew`,
});

export type Stage = keyof typeof STAGES;

/** Reaching a stage, or being taken off the employers' list again. */
export type StageEvent = Exclude<Stage, "new"> | "unavailable";

export const STAGE_ORDER = Object.keys(STAGES) as Stage[];

/** The stage that each status of an enrolment stands for. */
export const SEAT_STAGES = {
  enrolled: "enrolled",
  graduated: "graduated",
  not_completed: "not_completed",
  deferred: "deferred",
  withdrawn: "withdrew",
} as const;

export type SeatStatus = keyof typeof SEAT_STAGES;

export type Leaving = "rejected" | "withdrew";

export function isLeaving(stage: StageEvent | Stage): stage is Leaving {
  return stage === "rejected" || stage === "withdrew";
}

/** From admission on, applying to another programme no longer changes which one is the person's current one. */
export function isAdmitted(stage: Stage): boolean {
  return (
    !isLeaving(stage) && stage !== "not_completed" && STAGE_ORDER.indexOf(stage) >= STAGE_ORDER.indexOf("admitted")
  );
}
