import type { LockedCandidate } from "~/features/candidates/server/access";
import type { CohortRow } from "~/features/school/server/cohorts";
import type { Seat } from "~/features/training/roster-schemas";
import type { Scope } from "~/platform/server/context";
import { queueMail } from "~/platform/server/mail/outbox";

const NEWS: Record<Seat["status"], (cohort: string) => [subject: string, text: string]> = {
  enrolled: (cohort) => [
    `You are enrolled in ${cohort} again`,
    "Please disregard our earlier mail about the end of your enrollment.",
  ],
  graduated: (cohort) => [
    `You have graduated from ${cohort}`,
    "Congratulations, and well done. Keep your profile up to date: it is what employers will see of you.",
  ],
  not_completed: (cohort) => [
    `About ${cohort}`,
    `Our records show that you did not complete ${cohort}. If you would like to talk about what comes next, please write to us.`,
  ],
  deferred: (cohort) => [
    "Your training is deferred",
    `You no longer have a seat in ${cohort}. Your admission and your grades stand, and we will write to you about a later cohort.`,
  ],
  withdrawn: (cohort) => [
    `You have withdrawn from ${cohort}`,
    "Your profile is hidden from employers, and any interviews are canceled. If this is a mistake, please write to us.",
  ],
};

/** Never holds the reason, which is the school's own note. */
export function mailEnding(
  scope: Scope,
  candidate: LockedCandidate,
  cohort: CohortRow,
  status: Seat["status"],
): Promise<void> {
  const [subject, text] = NEWS[status](cohort.name);
  return queueMail(scope, { topic: "people.read", to: candidate.email, candidateId: candidate.id }, () => ({
    subject,
    blocks: [`Hello ${candidate.first},`, text],
  }));
}
