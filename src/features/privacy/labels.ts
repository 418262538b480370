export const REQUEST_STATES = {
  open: "Waiting",
  erased: "Erased",
  declined: "Declined",
  withdrawn: "Withdrawn",
} as const;

/** How long the school has to answer a request for erasure. */
export const ANSWER_DAYS = 30;

export const CONSENT_WAYS = {
  application: "In your application",
  account: "In your account",
  link: "By a mailed link",
  admin: "Recorded by the school",
} as const;

export const CONSENT_REASONS = {
  university_changed: "Your university changed",
  merge: "When two records of yours were joined",
} as const;

/** Neither can be done without accepting the terms and the privacy policy. */
export const TERMS_OCCASIONS = { application: "In your application", assessment: "Before your assessment" } as const;

/** The actions of the audit log that show a partner looking at somebody. */
export const OPENINGS = {
  "candidate.viewed": "Opened your profile",
  "resume.read": "Opened your resume",
  "progress.viewed": "Saw your progress",
} as const;

export const RETAINED = {
  applicants: "Unsuccessful applicants",
  students: "Former students",
  inbox: "Messages, waitlist and internship applications",
  mail: "Stored mail",
  audit: "Audit log",
} as const;

export type Retained = keyof typeof RETAINED;

export const RETAINED_KINDS = Object.keys(RETAINED) as Retained[];
