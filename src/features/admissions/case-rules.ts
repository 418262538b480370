import { DAY_MS, dateIn } from "~/platform/time";
import type { CaseState } from "./labels";

/** The latest of each for one person and programme. */
export interface CaseFacts {
  application: { submittedAt: Date } | undefined;
  /** Handed in. `passed` is null while it waits for scores. */
  attempt: { submittedAt: Date; passed: boolean | null } | undefined;
  decision: { outcome: "admitted" | "rejected" | "held" | "reserved" | "declined"; decidedAt: Date } | undefined;
}

/** Undefined for somebody who has neither applied nor been assessed nor been decided on. */
export function caseOf({ application, attempt, decision }: CaseFacts): { state: CaseState; since: Date } | undefined {
  const since = [application?.submittedAt, attempt?.submittedAt]
    .filter((at) => at !== undefined)
    .sort((a, b) => +b - +a)[0];
  const ended = decision?.outcome === "rejected" || decision?.outcome === "declined";
  const triesAgain = ended && application && application.submittedAt > decision.decidedAt;
  if (decision && !triesAgain) return { state: decision.outcome, since: decision.decidedAt };
  if (!since) return undefined;
  if (attempt?.passed === false) {
    // A fail from an earlier try says nothing about this one.
    return { state: triesAgain && attempt.submittedAt < decision.decidedAt ? "unassessed" : "failed", since };
  }
  return { state: !application ? "unapplied" : attempt ? "ready" : "unassessed", since };
}

/** The promise is "3-5 business days". */
export const PROMISED_DAYS = { from: 3, to: 5 } as const;

/** Those who have been promised a word from the school, and have not had it. */
export const WAITING_STATES: CaseState[] = ["ready", "unassessed", "unapplied"];

/** The weekdays after the day of `since`, up to and including today. Public holidays are not known. */
export function businessDaysSince(since: Date, now: Date, timeZone: string): number {
  const [from = 0, to = 0] = [since, now].map((instant) => Date.parse(dateIn(instant, timeZone)) / DAY_MS);
  // Day 0, 1 January 1970, was a Thursday.
  const weekdaysThrough = (day: number): number => 5 * Math.floor((day + 3) / 7) + Math.min(((day + 3) % 7) + 1, 5);
  return Math.max(0, weekdaysThrough(to) - weekdaysThrough(from));
}

/** The first date on which somebody can have begun to wait and not yet be past the promise. */
export function firstDayInTime(now: Date, timeZone: string): string {
  const today = Date.parse(dateIn(now, timeZone));
  let day = today;
  while (businessDaysSince(new Date(day - DAY_MS), new Date(today), "UTC") <= PROMISED_DAYS.to) day -= DAY_MS;
  return dateIn(new Date(day), "UTC");
}
