import type { Part } from "~/platform/parts";
export const MESSAGE_FIELDS = ["first", "last", "program", "cohort", "school"] as const;

/** @english */
export const ANNOUNCEMENT_STATES = {
  scheduled: "Scheduled",
  sending: "Sending",
  sent: "Sent",
  canceled: "Canceled",
} as const;

/** @english */
export const SUBJECT_MATTERS = {
  place: "Their own application, seat or studies",
  news: "News, which they can unsubscribe from",
} as const;

/** @english */
export const TEXT_FATES = {
  queued: "Waiting to be texted.",
  sending: "Given to Twilio, which has not confirmed it.",
  sent: "Texted.",
  delivered: "The text was delivered.",
  failed: "The text could not be delivered.",
  withheld: "Not texted: their consent had ended.",
  local: "Not texted: it is in the local mailbox.",
  received: "",
} as const;

export type TextFate = keyof typeof TEXT_FATES;

export const ANNOUNCEMENTS_PAGE = "/admin/announcements";

export const COMPOSE_PAGE = "/admin/announcements/new";

export const MAILS_PAGE = "/admin/automatic-mails";

/** Twilio takes 1,600 characters, and names and the way to opt out are still to be added. */
export const MAX_TEXT_LENGTH = 1000;

export const MAX_RECIPIENTS = 50_000;

/** The automatic mails that only a part sends, by the start of their keys. */
export const MAILS_OF: Partial<Record<Part, string[]>> = {
  assessments: ["assessments.", "admissions.reminderLetter"],
  payments: ["payments."],
  coaching: ["coaching.", "appointments.mailStudent"],
  certificates: ["certificates."],
  jobs: ["openings.mailApplicationAnswer", "openings.mailInterest"],
  universities: ["candidates.askAgain"],
  funders: ["funders."],
};
