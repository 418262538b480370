import { signInLink } from "~/features/accounts/landing";
import type { Decision } from "~/features/interviews/labels";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { queueMail } from "~/platform/server/mail/outbox";
import type { Details } from "./details";
import { tellCandidate } from "./post";

const NEWS: Record<Decision, (company: string) => string> = {
  Accepted: (company) =>
    `Good news: ${company} would like to go ahead with you, and will be in touch about what comes next.`,
  Pending: (company) => `${company} has not decided yet, and may invite you to another conversation.`,
  Rejected: (company) =>
    `${company} has decided not to go ahead this time. That is hard to hear, and it is about one role at one company. It changes nothing about your chances with the others.`,
};

/** Never holds ratings or comments. */
export function mailDecision(scope: Scope, details: Details, decision: Decision): Promise<void> {
  const met = details.startsAt && details.startsAt <= scope.now;
  return tellCandidate(scope, details, {
    subject: `Your interview with ${details.company}`,
    blocks: [
      `Thank you for ${met ? "interviewing for" : "your interest in"} the ${details.role} role.`,
      NEWS[decision](details.company),
    ],
  });
}

export function mailHandover(
  scope: Scope,
  details: Details,
  hrUser: { id: string; first: string; email: string },
): Promise<void> {
  const name = fullName(details.candidate);
  return queueMail(scope, { to: hrUser.email, userId: hrUser.id, candidateId: details.candidateId }, () => ({
    subject: `${name} has been accepted`,
    blocks: [
      `Hello ${hrUser.first},`,
      `${details.interviewer.name} has accepted ${name} for the ${details.role} role, and asks you to take it from here.`,
      { label: "Make an offer or send documents", url: signInLink(scope.services.config.publicUrl, "/offers") },
    ],
  }));
}

export function mailNoShow(scope: Scope, details: Details): Promise<void> {
  return tellCandidate(scope, details, {
    subject: `${details.company} missed you at your interview`,
    blocks: [
      `${details.interviewer.name} has noted that you did not come to the interview for the ${details.role} role.`,
      "If something got in the way, or this is a mistake, please tell the school. It can ask for another time.",
    ],
  });
}
