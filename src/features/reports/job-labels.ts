import { explainFailure } from "~/features/training/moodle/failures";

export const JOB_KINDS: Record<string, string> = {
  "deliver-mail": "Sending mail",
  "discard-orphan-file": "Removing unused files",
  "expire-people": "Applying retention periods to people",
  "expire-person": "Erasing somebody whose retention period is over",
  "expire-rows": "Deleting old messages, mail and audit entries",
  "close-attempt": "Closing assessments whose time is up",
  "mark-code": "Marking coding tasks",
  "mail-reopening": "Mailing the waitlist",
  "remind-applicant": "Reminding applicants",
  "fill-seats": "Giving free seats to the reserve list",
  "invite-imported": "Inviting imported people",
  "sync-calendar": "Updating a connected calendar",
  "poll-calendar": "Checking a connected calendar",
  "sync-moodle": "Updating accounts in Moodle",
  "pull-moodle-grades": "Pulling grades from Moodle",
  "check-payment": "Asking Stripe about payments",
  "send-refund": "Sending refunds to Stripe",
  "read-refunds": "Asking Stripe about refunds",
  "interview-notice": "Reminding people of interviews",
  housekeeping: "Hourly clean-up",
};

const CAUSES: [RegExp, string][] = [
  [/\b(ECONNREFUSED|ECONNRESET|ECONNECTION|ESOCKET)$/, "The other server refused or dropped the connection."],
  [/\b(ENOTFOUND|EAI_AGAIN|EDNS)$/, "The other server's name could not be found."],
  [/\bETIMEDOUT$/, "The other server did not answer in time."],
  [/\bEAUTH$/, "The mail server refused the user name or password in SMTP_URL."],
  [/\b(EENVELOPE|EMESSAGE)$/, "The mail server turned the message away. It may be busy, or object to MAIL_FROM."],
  [/\bENOSPC$/, "The disk is full."],
  [/\b(EACCES|EPERM|EROFS)$/, "A file could not be read or written. Check the data folder's permissions."],
];

/** A failure is stored as its type and code alone, because its message may quote personal data. */
export function explainCause(cause: string): string {
  const fromMoodle = /\bmoodle:\w+$/.exec(cause);
  if (fromMoodle) return explainFailure(fromMoodle[0]);
  return CAUSES.find(([code]) => code.test(cause))?.[1] ?? "The server's log has the details.";
}
