import { formatCents } from "~/platform/money";
import { formatDate } from "~/platform/time";

export const EMPLOYMENT_TYPES = {
  full_time: "Full-time",
  part_time: "Part-time",
  contract: "Contract",
  apprenticeship: "Apprenticeship",
} as const;

export const PLACEMENT_ENDINGS = { never_started: "Never started", ended: "Ended" } as const;

export const OFFER_STATES = {
  open: "Awaiting answer",
  accepted: "Hired",
  expired: "Expired",
  declined: "Declined",
  withdrawn: "Withdrawn",
  ...PLACEMENT_ENDINGS,
} as const;

export type OfferState = keyof typeof OFFER_STATES;

export const DOCUMENT_STATES = {
  awaited: "Awaiting signature",
  returned: "Signed",
  sent: "No signature needed",
} as const;

export type DocumentState = keyof typeof DOCUMENT_STATES;

export const PIPELINE_STEPS = {
  saved: "Saved",
  invited: "Invited",
  interviewing: "Interviewing",
  accepted: "Accepted",
  offered: "Offered",
  hired: "Hired",
} as const;

export type PipelineStep = keyof typeof PIPELINE_STEPS;

export function payOf(yearlyPayCents: number | null, currency: string): string | null {
  return yearlyPayCents === null ? null : `${formatCents(yearlyPayCents, currency).replace(/\.00$/, "")} a year`;
}

interface Terms {
  role: string;
  employmentType: keyof typeof EMPLOYMENT_TYPES;
  yearlyPayCents: number | null;
  startsOn: string;
}

export function termsOf({ role, employmentType, yearlyPayCents, startsOn }: Terms, currency: string): string {
  return [role, EMPLOYMENT_TYPES[employmentType], payOf(yearlyPayCents, currency), `from ${formatDate(startsOn)}`]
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
