import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

export const REQUEST_STATES = {
  open: "Waiting",
  erased: "Erased",
  declined: "Declined",
  withdrawn: "Withdrawn",
} as const;

/** How long the school has to answer a request for erasure. */
export const ANSWER_DAYS = 30;

export const CONSENT_WAYS = worded({
  application: msg`In your application`,
  account: msg`In your account`,
  link: msg`By a mailed link`,
  admin: msg`Recorded by the school`,
});

export const CONSENT_REASONS = worded({
  university_changed: msg`Your university changed`,
  merge: msg`When two records of yours were joined`,
});

/** Neither can be done without accepting the terms and the privacy policy. */
export const TERMS_OCCASIONS = worded({
  application: msg`In your application`,
  assessment: msg`Before your assessment`,
});

/** The actions of the audit log that show a partner looking at somebody. */
export const OPENINGS = worded({
  "candidate.viewed": msg`Opened your profile`,
  "resume.read": msg`Opened your resume`,
  "shortlist.opened": msg`Saw your profile on a shortlist from the school`,
  "progress.viewed": msg`Saw your progress`,
});

export const RETAINED = {
  applicants: "Unsuccessful applicants",
  students: "Former students",
  inbox: "Messages, waitlist and internship applications",
  mail: "Stored mail",
  audit: "Audit log",
} as const;

export type Retained = keyof typeof RETAINED;

export const RETAINED_KINDS = Object.keys(RETAINED) as Retained[];
