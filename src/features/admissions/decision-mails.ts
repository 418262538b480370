import type { Outcome } from "./labels";

export interface MailText {
  subject: string;
  message: string;
}

export const PLACEHOLDERS = ["first", "last", "program", "school"] as const;

export const SHIPPED_DECISION_MAILS: Record<Outcome, MailText> = {
  admitted: {
    subject: "You have a seat at {school}",
    message: "Hello {first},\n\nCongratulations: you are admitted to {program}. We look forward to working with you.",
  },
  held: {
    subject: "Your application to {school}",
    message:
      "Hello {first},\n\nWe need a little longer to decide on your application to {program}. There is nothing that you need to do, and we will write again.",
  },
  rejected: {
    subject: "Your application to {school}",
    message:
      "Hello {first},\n\nThank you for the time that you put into applying to {program}. We are sorry that we cannot offer you a seat this time.",
  },
};

/** Not the admin's text, which speaks of a seat. */
export const RESERVE_MAIL: MailText = {
  subject: "You are on the reserve list at {school}",
  message:
    "Hello {first},\n\nWe would like to have you in {program}, but the cohort is full. You are on its reserve list, and we will write as soon as a seat comes free.",
};

export const LIST_CLOSED_MAIL: MailText = {
  subject: "No seat came free at {school}",
  message:
    "Hello {first},\n\nThe cohort of {program} that you were waiting for has begun, and no seat came free in time. We have kept your application, and will write to you about what comes next.",
};

export const MOVED_MAIL: MailText = {
  subject: "You have been moved to another cohort at {school}",
  message: "Hello {first},\n\nWe have moved you to another cohort of {program}. Your grades go with you.",
};
