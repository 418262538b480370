import { msg, t } from "~/platform/macros";
import { formatHundredths } from "~/platform/money";
import { worded } from "~/platform/words";

export const POSTING_STATES = worded({ held: msg`Awaiting approval`, open: msg`Open`, closed: msg`Closed` });

export type PostingState = keyof typeof POSTING_STATES;

/** "gone" is another job, or leaving the school. "over" is an offer or a hire that came to nothing. */
export type ApplicationEnding = "withdrawn" | "turned_down" | "closed" | "hired" | "gone" | "over";

export const APPLICATION_STATES = worded({
  waiting: msg`Waiting for an answer`,
  interviewing: msg`Interviewing`,
  offered: msg`Offer made`,
  hired: msg`Hired`,
  turned_down: msg`Not selected`,
  closed: msg`Job closed`,
  withdrawn: msg`Withdrawn`,
  gone: msg`No longer available`,
  over: msg`It did not work out`,
});

export type ApplicationState = keyof typeof APPLICATION_STATES;

export const LEAD_STEPS = worded({ applied: msg`Applied`, interview: msg`Interview`, over: msg`It did not work out` });

export const CLAIM_STATES = worded({
  waiting: msg`Waiting to be confirmed`,
  confirmed: msg`Confirmed`,
  dismissed: msg`Not accepted`,
});

export const BOARD_PAGE = "/student_jobs";
export const OWN_SEARCH_PAGE = "/student_job_search";
export const COMPANY_JOBS_PAGE = "/posted_jobs";
export const SCHOOL_JOBS_PAGE = "/admin/jobs";
export const SHORTLISTS_PAGE = "/admin/shortlists";

export const MOST_SHORTLISTED = 20;

/** Somebody with nothing to show for so many days has gone quiet. */
export const QUIET_AFTER_DAYS = 14;

interface Advertised {
  payPer: "hour" | "year";
  payFrom: number | null;
  payTo: number | null;
}

export function advertisedPay({ payPer, payFrom, payTo }: Advertised, currency: string): string | null {
  if (payFrom === null) return null;
  const pay = [...new Set([payFrom, payTo ?? payFrom])]
    .map((amount) => formatHundredths(Math.round(amount * 100), currency))
    .join("–");
  return payPer === "hour" ? t`${pay} an hour` : t`${pay} a year`;
}
