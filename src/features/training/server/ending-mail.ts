import type { LockedCandidate } from "~/features/candidates/server/access";
import type { CohortRow } from "~/features/school/server/cohorts";
import { programmeById } from "~/features/school/server/programmes";
import type { Seat } from "~/features/training/roster-schemas";
import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { ask } from "~/platform/server/events";
import type { Letter } from "~/platform/server/mail/letter";
import { queueMail } from "~/platform/server/mail/outbox";
import { written } from "~/platform/words";

declare module "~/platform/server/events" {
  interface Questions {
    /** What else the mail to a graduate says. */
    graduationNews(of: { enrolmentId: string }): Letter["blocks"];
  }
}

const NEWS: Record<Seat["status"], (cohort: string) => [subject: string, text: string]> = {
  enrolled: (cohort) => [
    t`You are enrolled in ${cohort} again`,
    t`Please disregard our earlier mail about the end of your enrollment.`,
  ],
  graduated: (cohort) => [
    t`You have graduated from ${cohort}`,
    t`Congratulations, and well done. Keep your profile up to date: it is what employers will see of you.`,
  ],
  not_completed: (cohort) => [
    t`About ${cohort}`,
    t`Our records show that you did not complete ${cohort}. If you would like to talk about what comes next, please write to us.`,
  ],
  deferred: (cohort) => [
    t`Your training is deferred`,
    t`You no longer have a seat in ${cohort}. Your admission and your grades stand, and we will write to you about a later cohort.`,
  ],
  withdrawn: (cohort) => [
    t`You have withdrawn from ${cohort}`,
    t`Your profile is hidden from employers, and any interviews are canceled. If this is a mistake, please write to us.`,
  ],
};

/** Never holds the reason, which is the school's own note. */
export function mailEnding(
  scope: Scope,
  candidate: LockedCandidate,
  cohort: CohortRow,
  status: Seat["status"],
  enrolmentId?: string,
): Promise<void> {
  return queueMail(scope, { topic: "people.read", to: candidate.email, candidateId: candidate.id }, async () => {
    // One graduates from a programme, and leaves a cohort.
    const { name } = status === "graduated" ? await programmeById(scope, cohort.programmeId) : cohort;
    const [subject, text] = NEWS[status](written(name));
    const more = status === "graduated" && enrolmentId ? await ask(scope, "graduationNews", { enrolmentId }) : [];
    return { subject, blocks: [t`Hello ${{ first: candidate.first }},`, text, ...more.flat()] };
  });
}
