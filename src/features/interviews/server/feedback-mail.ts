import { signInLink } from "~/features/accounts/paths";
import type { Decision } from "~/features/interviews/labels";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { queueEnglishMail } from "~/platform/server/mail/outbox";
import type { Details } from "./details";
import { tellCandidate } from "./post";

const NEWS: Record<Decision, (company: string) => string> = {
  Accepted: (company) =>
    t`Good news: ${company} would like to go ahead with you, and will be in touch about what comes next.`,
  Pending: (company) => t`${company} has not decided yet, and may invite you to another conversation.`,
  Rejected: (company) =>
    t`${company} has decided not to go ahead this time. That is hard to hear, and it is about one role at one company. It changes nothing about your chances with the others.`,
};

/** Never holds ratings or comments. */
export function mailDecision(scope: Scope, details: Details, decision: Decision): Promise<void> {
  const met = details.startsAt && details.startsAt <= scope.now;
  return tellCandidate(scope, details, () => ({
    subject: t`Your interview with ${details.company}`,
    blocks: [
      met
        ? t`Thank you for interviewing for the ${details.role} role.`
        : t`Thank you for your interest in the ${details.role} role.`,
      NEWS[decision](details.company),
    ],
  }));
}

/** @english */
export function mailHandover(
  scope: Scope,
  details: Details,
  hrUser: { id: string; first: string; email: string },
): Promise<void> {
  const name = fullName(details.candidate);
  return queueEnglishMail(scope, { to: hrUser.email, userId: hrUser.id, candidateId: details.candidateId }, () => ({
    subject: `${name} has been accepted`,
    blocks: [
      `Hello ${hrUser.first},`,
      `${details.interviewer.name} has accepted ${name} for the ${details.role} role, and asks you to take it from here.`,
      { label: "Make an offer or send documents", url: signInLink(scope.services.config.publicUrl, "/offers") },
    ],
  }));
}

export function mailNoShow(scope: Scope, details: Details): Promise<void> {
  return tellCandidate(scope, details, () => ({
    subject: t`${details.company} missed you at your interview`,
    blocks: [
      t`${details.interviewer.name} has noted that you did not come to the interview for the ${details.role} role.`,
      t`If something got in the way, or this is a mistake, please tell the school. It can ask for another time.`,
    ],
  }));
}
