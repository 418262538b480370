import { eq } from "drizzle-orm";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { signInLink } from "~/features/accounts/paths";
import { type MailText, RESERVE_MAIL, SHIPPED_DECISION_MAILS } from "~/features/admissions/decision-mails";
import type { Outcome } from "~/features/admissions/labels";
import { askToAccept } from "~/features/admissions/steps/offer-rules";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { inviteStudent } from "~/features/candidates/server/student-invitation";
import { programmeById } from "~/features/school/server/programmes";
import { campuses, cohorts } from "~/features/school/server/tables";
import { DAY_MS } from "~/platform/durations";
import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { ask } from "~/platform/server/events";
import { issueLink, type LinkKind } from "~/platform/server/links";
import type { Letter } from "~/platform/server/mail/letter";
import { splitParagraphs } from "~/platform/server/mail/letter";
import { queueMail } from "~/platform/server/mail/outbox";
import { moneyWriter, readSettings, schoolToday } from "~/platform/server/settings";
import { fillIn } from "~/platform/text-marks";
import { formatDate, formatInstant } from "~/platform/time";
import { written } from "~/platform/words";
import { openOffer } from "./offers/offers";
import { issueStatusLink } from "./status-link";
import { type Decision, decisionMails } from "./tables";

export const SEAT_LINK: LinkKind = { path: "/seat", validMs: 365 * DAY_MS };

export async function usualMails({ db }: Scope): Promise<Record<Outcome, MailText>> {
  const own = await db.select().from(decisionMails);
  return { ...SHIPPED_DECISION_MAILS, ...Object.fromEntries(own.map(({ outcome, ...text }) => [outcome, text])) };
}

/** What follows the school's own words: the dates and links that the person needs. */
async function particulars(
  scope: Scope,
  candidate: LockedCandidate,
  decision: Decision,
  priceCents: number,
): Promise<Letter["blocks"]> {
  const { outcome, cohortId, programmeId } = decision;
  if (outcome === "held") return [];
  if (outcome === "rejected") {
    const { retryWaitDays, timeZone } = await readSettings(scope.db);
    return [
      t`You are welcome to apply again from ${formatInstant(new Date(scope.now.getTime() + retryWaitDays * DAY_MS), timeZone)}.`,
    ];
  }
  const [cohort] = cohortId ? await scope.db.select().from(cohorts).where(eq(cohorts.id, cohortId)) : [];
  const [name, from, to] = cohort
    ? [written(cohort.name), formatDate(cohort.startsOn), formatDate(cohort.endsOn)]
    : ["", "", ""];
  const [campus] = cohort?.campusId
    ? await scope.db.select().from(campuses).where(eq(campuses.id, cohort.campusId))
    : [];
  const place = campus && [written(campus.name), campus.address].filter(Boolean).join(", ");
  const where = place ? [t`Its campus is ${place}.`] : [];
  const url = await issueLink(scope, SEAT_LINK, { candidateId: candidate.id, targetId: decision.id });
  if (outcome === "reserved")
    return [cohort ? t`${name} runs from ${from} to ${to}.` : "", ...where, { label: t`Leave the reserve list`, url }];
  const invitationUrl = await inviteStudent(scope, candidate);
  const offer = cohort && (await openOffer(scope, decision));

  // Whoever has an account already keeps its terms, whatever the price is today.
  const [accounts] = await ask(scope, "tuition", { programmeId, people: [candidate] });
  const price = priceCents > 0 && !accounts?.has(candidate.id) && (await moneyWriter(scope))(priceCents);
  return [
    cohort
      ? t`Your cohort ${name} runs from ${from} to ${to}.`
      : t`We will write again about your cohort and its dates.`,
    ...where,
    ...(price ? [t`The program costs ${price}, before any scholarship or payment.`] : []),
    ...(offer ? [askToAccept(offer), { label: t`Accept your seat`, url: await issueStatusLink(scope, decision) }] : []),
    invitationUrl
      ? { label: t`Set your password`, url: invitationUrl }
      : { label: t`Open your dashboard`, url: signInLink(scope.services.config.publicUrl, LANDING_PAGES.student) },
    ...(cohort && cohort.startsOn < (await schoolToday(scope))
      ? []
      : [t`If you cannot come, please tell us, so that somebody else can.`, { label: t`Decline the seat`, url }]),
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
  const { name: program, priceCents } = await programmeById(scope, decision.programmeId);

  await queueMail(
    scope,
    { topic: "admissions.read", to: candidate.email, candidateId: candidate.id },
    async ({ schoolName: school }) => {
      const fill = (template: string): string =>
        fillIn(template, { first: candidate.first, last: candidate.last, program: written(program), school });
      const paragraphs = splitParagraphs(written(message)).map(fill);
      return {
        subject: fill(written(subject)),
        blocks: [...paragraphs, ...(await particulars(scope, candidate, decision, priceCents))],
      };
    },
  );
}
