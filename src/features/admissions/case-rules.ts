import type { CurrentSeat } from "~/features/candidates/standing";
import { isInGoodStanding, leftSeatAt } from "~/features/candidates/standing";
import { DAY_MS } from "~/platform/durations";
import { dateIn } from "~/platform/time";
import type { CaseState } from "./labels";

interface Ruling {
  outcome: "admitted" | "rejected" | "held" | "reserved" | "declined";
  decidedAt: Date;
  cohortId: string | null;
}

/** The latest of each for one person and programme, and their current seat in it. */
export interface CaseFacts {
  /** The programme has an assessment. */
  assessed: boolean;
  /** A rule has stopped the application, and nobody has overruled it. */
  stopped?: boolean;
  application: { submittedAt: Date } | undefined;
  /** Handed in. `passed` is null while it waits for scores. */
  attempt: { submittedAt: Date; passed: boolean | null } | undefined;
  decision: Ruling | undefined;
  seat: (Pick<CurrentSeat, "enrolledAt" | "endedAt"> & { status: string; cohortId: string }) | undefined;
}

/**
 * A seat is an admission, however it came about. Deferring gives up the seat alone; any other way of leaving uses the
 * admission up, which lets the person apply again.
 */
function standingRuling({ decision, seat }: CaseFacts): Ruling | undefined {
  const admitted = decision?.outcome === "admitted" ? decision : undefined;
  if (!seat) return admitted ? { ...admitted, cohortId: null } : decision;
  const admission = { outcome: "admitted", decidedAt: admitted?.decidedAt ?? seat.enrolledAt } as const;
  if (isInGoodStanding(seat)) return { ...admission, cohortId: seat.cohortId };
  const leftAt = leftSeatAt(seat);
  if (decision && decision.decidedAt > leftAt && !admitted?.cohortId) return decision;
  return seat.status === "deferred"
    ? { ...admission, cohortId: null }
    : { outcome: "declined", decidedAt: leftAt, cohortId: seat.cohortId };
}

/** Of the form and the assessment alone. `after` is when an earlier try ended. */
function waitingState({ application, attempt, assessed }: CaseFacts, after: Date | undefined): CaseState {
  // Only a fail that came after the application outlasts the assessment itself.
  const failedSince = attempt?.passed === false && application && attempt.submittedAt > application.submittedAt;
  if (application && !assessed && !failedSince) return "ready";
  // A fail from an earlier try says nothing about this one.
  if (attempt?.passed === false) return after && attempt.submittedAt < after ? "unassessed" : "failed";
  if (!application) return "unapplied";
  return !attempt ? "unassessed" : attempt.passed ? "ready" : "scoring";
}

/** Where they would stand if nobody had put them on hold. */
export function stateBeneathHold(facts: CaseFacts, triedFrom: Date | undefined): CaseState {
  return facts.stopped ? "stopped" : waitingState(facts, triedFrom);
}

/** Undefined for somebody who has neither applied nor been assessed nor been decided on. */
export function caseOf(facts: CaseFacts): { state: CaseState; since: Date; cohortId: string | null } | undefined {
  const { application, attempt } = facts;
  if (!application && !attempt && !facts.decision) return undefined;
  const ruling = standingRuling(facts);
  const ended = ruling?.outcome === "rejected" || ruling?.outcome === "declined";
  const triesAgain = ended && application && application.submittedAt > ruling.decidedAt;
  if (ruling && !triesAgain) return { state: ruling.outcome, since: ruling.decidedAt, cohortId: ruling.cohortId };
  const since = new Date(Math.max(+(application?.submittedAt ?? 0), +(attempt?.submittedAt ?? 0)));
  return { state: stateBeneathHold(facts, ruling?.decidedAt), since, cohortId: null };
}

/** Those who have been promised a word from the school, and have not had it. */
export const WAITING_STATES: CaseState[] = ["ready", "scoring", "unassessed", "unapplied"];

/** Those who can still go through steps. A hold does not stop them. */
export const UNDERWAY: CaseState[] = ["ready", "scoring", "unassessed", "in_step", "held"];

export const UNDECIDED: CaseState[] = [...UNDERWAY, "unapplied", "failed", "stopped"];

/** The weekdays after the day of `since`, up to and including today. Public holidays are not known. */
export function businessDaysSince(since: Date, now: Date, timeZone: string): number {
  const [from = 0, to = 0] = [since, now].map((instant) => Date.parse(dateIn(instant, timeZone)) / DAY_MS);
  // Day 0, 1 January 1970, was a Thursday.
  const weekdaysThrough = (day: number): number => 5 * Math.floor((day + 3) / 7) + Math.min(((day + 3) % 7) + 1, 5);
  return Math.max(0, weekdaysThrough(to) - weekdaysThrough(from));
}

/** The first date on which somebody can have begun to wait and not yet be past the promise. */
export function firstDayInTime(now: Date, timeZone: string, promised: number): string {
  const today = Date.parse(dateIn(now, timeZone));
  let day = today;
  while (businessDaysSince(new Date(day - DAY_MS), new Date(today), "UTC") <= promised) day -= DAY_MS;
  return dateIn(new Date(day), "UTC");
}
