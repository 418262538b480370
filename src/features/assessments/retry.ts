import { DAY_MS } from "~/platform/durations";

export function retryFrom(failedAt: Date, waitDays: number): Date {
  return new Date(failedAt.getTime() + waitDays * DAY_MS);
}

interface Earlier {
  passed: boolean | null;
  submittedAt: Date | null;
  retakeGrantedAt: Date | null;
}

/** A pass is final, and so far so is an attempt that waits for its scores. A fail stands until its wait is over. */
export function barsNewAttempt(
  { passed, submittedAt, retakeGrantedAt }: Earlier,
  waitDays: number,
  now: Date,
): boolean {
  if (!submittedAt || retakeGrantedAt) return false;
  return passed !== false || now < retryFrom(submittedAt, waitDays);
}
