import { msg, t } from "~/platform/macros";
import { formatHundredths } from "~/platform/money";
import { currentLocale } from "~/platform/speech";
import { formatDate } from "~/platform/time";
import { worded } from "~/platform/words";
import type { Pay } from "./pay";

export const EMPLOYMENT_TYPES = worded({
  full_time: msg`Full-time`,
  part_time: msg`Part-time`,
  contract: msg`Contract`,
  apprenticeship: msg`Apprenticeship`,
});

const ENDINGS = { never_started: msg`Never started`, ended: msg`Ended` };

export const PLACEMENT_ENDINGS = worded({ ...ENDINGS });

export const OFFER_STATES = worded({
  open: msg`Awaiting answer`,
  accepted: msg`Hired`,
  expired: msg`Expired`,
  declined: msg`Declined`,
  withdrawn: msg`Withdrawn`,
  ...ENDINGS,
});

export type OfferState = keyof typeof OFFER_STATES;

export const DOCUMENT_STATES = worded({
  awaited: msg`Awaiting signature`,
  returned: msg`Signed`,
  sent: msg`No signature needed`,
});

export type DocumentState = keyof typeof DOCUMENT_STATES;

export const PIPELINE_STEPS = {
  saved: "Saved",
  applied: "Applied",
  invited: "Invited",
  interviewing: "Interviewing",
  accepted: "Accepted",
  offered: "Offered",
  hired: "Hired",
} as const;

export type PipelineStep = keyof typeof PIPELINE_STEPS;

export function payOf({ yearlyPayCents, hourlyPayCents, weeklyHours }: Pay, currency: string): string | null {
  if (hourlyPayCents !== null && weeklyHours !== null)
    return t`${{ pay: formatHundredths(hourlyPayCents, currency) }} an hour, ${{ hours: weeklyHours.toLocaleString(currentLocale()) }} hours a week`;
  return yearlyPayCents === null ? null : t`${{ pay: formatHundredths(yearlyPayCents, currency) }} a year`;
}

interface Terms extends Pay {
  role: string;
  employmentType: keyof typeof EMPLOYMENT_TYPES;
  startsOn: string;
}

export function termsOf({ role, employmentType, startsOn, ...pay }: Terms, currency: string): string {
  return [role, EMPLOYMENT_TYPES[employmentType], payOf(pay, currency), t`from ${formatDate(startsOn)}`]
    .filter(Boolean)
    .join(" · ");
}

export const PLACEMENT_SOURCES = {
  offer: "Accepted offer",
  admin: "Entered by an admin",
  import: "Imported from a spreadsheet",
  graduate: "Reported by the graduate",
} as const;

/** Days after graduation. */
export const FOLLOW_UP_DAYS = [90, 180, 365] as const;

export const WITHOUT_JOB = { seeking: "Looking for a job", not_seeking: "Not working and not looking" } as const;

export const FOLLOW_UP_ANSWERS = { employed: "Working", ...WITHOUT_JOB } as const;
