import { eq } from "drizzle-orm";
import { LANDING_PAGES, signInLink } from "~/features/accounts/landing";
import { fillIn, type MailText, SHIPPED_DECISION_MAILS } from "~/features/admissions/decision-mails";
import type { Outcome } from "~/features/admissions/labels";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { inviteStudent } from "~/features/candidates/server/student-invitation";
import { programmeById } from "~/features/school/server/programmes";
import { cohorts } from "~/features/school/server/tables";
import type { Scope } from "~/platform/server/context";
import { issueLink, type LinkKind } from "~/platform/server/links";
import type { Letter } from "~/platform/server/mail/letter";
import { queueMail } from "~/platform/server/mail/outbox";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { DAY_MS, formatDate, formatInstant } from "~/platform/time";
import { type Decision, decisionMails } from "./tables";

export const SEAT_LINK: LinkKind = { path: "/seat", validMs: 365 * DAY_MS };

/** Not the admin's text, which speaks of a seat. */
const RESERVE_MAIL: MailText = {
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

export async function usualMails({ db }: Scope): Promise<Record<Outcome, MailText>> {
  const own = await db.select().from(decisionMails);
  return { ...SHIPPED_DECISION_MAILS, ...Object.fromEntries(own.map(({ outcome, ...text }) => [outcome, text])) };
}

/** What follows the school's own words: the dates and links that the person needs. */
async function particulars(scope: Scope, candidate: LockedCandidate, decision: Decision): Promise<Letter["blocks"]> {
  const { outcome, cohortId } = decision;
  if (outcome === "held") return [];
  if (outcome === "rejected") {
    const { retryWaitDays, timeZone } = await readSettings(scope.db);
    return [
      `You are welcome to apply again from ${formatInstant(new Date(scope.now.getTime() + retryWaitDays * DAY_MS), timeZone)}.`,
    ];
  }
  const [cohort] = cohortId ? await scope.db.select().from(cohorts).where(eq(cohorts.id, cohortId)) : [];
  const dates = cohort && `${cohort.name} runs from ${formatDate(cohort.startsOn)} to ${formatDate(cohort.endsOn)}.`;
  const url = await issueLink(scope, SEAT_LINK, { candidateId: candidate.id, targetId: decision.id });
  if (outcome === "reserved") return [dates ?? "", { label: "Leave the reserve list", url }];
  const invitationUrl = await inviteStudent(scope, candidate);
  return [
    dates ? `Your cohort ${dates}` : "We will write again about your cohort and its dates.",
    invitationUrl
      ? { label: "Set your password", url: invitationUrl }
      : { label: "Open your dashboard", url: signInLink(scope.services.config.publicUrl, LANDING_PAGES.student) },
    ...(cohort && cohort.startsOn < (await schoolToday(scope))
      ? []
      : ["If you cannot come, please tell us, so that somebody else can.", { label: "Decline the seat", url }]),
  ];
}

export async function mailDecision(
  scope: Scope,
  candidate: LockedCandidate,
  decision: Decision,
  text: MailText | undefined,
): Promise<void> {
  const { outcome } = decision;
  if (outcome === "declined") return;
  const { subject, message } = outcome === "reserved" ? RESERVE_MAIL : (text ?? (await usualMails(scope))[outcome]);
  const { name: program } = await programmeById(scope, decision.programmeId);
  const rest = await particulars(scope, candidate, decision);
  await queueMail(
    scope,
    { topic: "admissions.read", to: candidate.email, candidateId: candidate.id },
    ({ schoolName: school }) => {
      const fill = (template: string): string =>
        fillIn(template, { first: candidate.first, last: candidate.last, program, school });
      return { subject: fill(subject), blocks: [...message.split(/(?:\r?\n){2,}/).map(fill), ...rest] };
    },
  );
}
