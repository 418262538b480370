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

/** Where an action's code does not read well by itself. */
const ACTION_LABELS: Record<string, string> = {
  "candidate.viewed": "Profile opened",
  "resume.read": "Resume opened",
  "progress.viewed": "Progress seen by a university",
  "session.started": "Signed in",
  "user.active_set": "Account deactivated or reactivated",
  "organization.decided": "Organization approved or refused",
  "candidate.told_apart": "Candidates marked as different people",
  "fee.named": "Fee's purpose changed",
  "payment_instructions.changed": "Payment instructions changed",
};

const SPELLINGS: [RegExp, string][] = [
  [/\benrolment/, "enrollment"],
  [/\bprogramme/, "program"],
  [/\bcancelled/, "canceled"],
  [/\btwo step/, "two-step sign-in"],
  [/\bapi\b/, "API"],
];

/** Actions are named "thing.what_happened", so a new one has a label without being listed. */
export function actionLabel(action: string): string {
  const words = SPELLINGS.reduce((text, [code, word]) => text.replace(code, word), action.replace(/[._]/g, " "));
  return ACTION_LABELS[action] ?? words.charAt(0).toUpperCase() + words.slice(1);
}
