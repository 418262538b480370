import { DAY_MS } from "~/platform/time";

export function retryFrom(failedAt: Date, waitDays: number): Date {
  return new Date(failedAt.getTime() + waitDays * DAY_MS);
}

/** A pass is final. A fail stands in the way until its wait is over. */
export function barsNewAttempt(
  earlier: { passed: boolean | null; submittedAt: Date | null },
  waitDays: number,
  now: Date,
): boolean {
  if (!earlier.submittedAt) return false;
  return earlier.passed === true || now < retryFrom(earlier.submittedAt, waitDays);
}
