import type { CurrentSeat } from "~/features/candidates/standing";
import { isInGoodStanding, leftSeatAt } from "~/features/candidates/standing";
import { DAY_MS, dateIn } from "~/platform/time";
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

/** Undefined for somebody who has neither applied nor been assessed nor been decided on. */
export function caseOf(facts: CaseFacts): { state: CaseState; since: Date; cohortId: string | null } | undefined {
  const { application, attempt } = facts;
  if (!application && !attempt && !facts.decision) return undefined;
  const ruling = standingRuling(facts);
  const ended = ruling?.outcome === "rejected" || ruling?.outcome === "declined";
  const triesAgain = ended && application && application.submittedAt > ruling.decidedAt;
  if (ruling && !triesAgain) return { state: ruling.outcome, since: ruling.decidedAt, cohortId: ruling.cohortId };
  const waiting = {
    since: new Date(Math.max(+(application?.submittedAt ?? 0), +(attempt?.submittedAt ?? 0))),
    cohortId: null,
  };
  // Only a fail that came after the application outlasts the assessment itself.
  const failedSince = attempt?.passed === false && application && attempt.submittedAt > application.submittedAt;
  if (application && !facts.assessed && !failedSince) return { ...waiting, state: "ready" };
  if (attempt?.passed === false) {
    // A fail from an earlier try says nothing about this one.
    return { ...waiting, state: triesAgain && attempt.submittedAt < ruling.decidedAt ? "unassessed" : "failed" };
  }
  if (!application) return { ...waiting, state: "unapplied" };
  return { ...waiting, state: !attempt ? "unassessed" : attempt.passed ? "ready" : "scoring" };
}

/** Those who have been promised a word from the school, and have not had it. */
export const WAITING_STATES: CaseState[] = ["ready", "scoring", "unassessed", "unapplied"];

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
