import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { users } from "~/features/accounts/server/tables";
import { recordPath } from "~/features/candidates/paths";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { BOARD_PAGE, COMPANY_JOBS_PAGE, OWN_SEARCH_PAGE, SCHOOL_JOBS_PAGE } from "~/features/openings/labels";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import type { Letter } from "~/platform/server/mail/letter";
import { queueEnglishMail, queueMail } from "~/platform/server/mail/outbox";
import type { PostingDetails } from "./posting-details";
import { managesAt } from "./posting-details";

type Blocks = Letter["blocks"];

const link = ({ services }: Scope, label: string, path: string): Blocks[number] => ({
  label,
  url: signInLink(services.config.publicUrl, path),
});

/** To whoever posted it, or else to the company's managers. It names nobody, since a manager may be hiding names. @english */
export async function mailPoster(
  scope: Scope,
  job: PostingDetails,
  subject: string,
  ...lines: string[]
): Promise<void> {
  const managers = job.organizationId ? await scope.db.select().from(users).where(managesAt(job.organizationId)) : [];
  const poster = managers.filter(({ id }) => id === job.postedById);
  for (const { id, first, email } of poster.length > 0 ? poster : managers)
    await queueEnglishMail(scope, { to: email, userId: id }, () => ({
      subject,
      blocks: [`Hello ${first},`, ...lines, link(scope, "Open the job", `${COMPANY_JOBS_PAGE}/${job.id}`)],
    }));
}

/** @english */
export function mailHeldPosting(scope: Scope, { id, company, title }: PostingDetails): Promise<void> {
  return mailStaff(scope, "hiring.manage", {}, () => ({
    subject: `A job at ${company} waits for approval`,
    blocks: [
      `Students see “${title}” once you have approved it.`,
      link(scope, "Decide on it", `${SCHOOL_JOBS_PAGE}/${id}`),
    ],
  }));
}

/** @english */
export function mailNewApplicant(scope: Scope, job: PostingDetails, person: LockedCandidate): Promise<void> {
  const subject = `A new applicant for ${job.title}`;
  if (job.hasLogin)
    return mailPoster(
      scope,
      job,
      subject,
      "A student has applied with their profile. Invite them to an interview, or tell them no.",
    );
  return mailStaff(scope, "hiring.manage", { candidateId: person.id }, () => ({
    subject,
    blocks: [
      `${fullName(person)} has applied. Nobody at ${job.company} can sign in, so please pass the application on.`,
      link(scope, "See the applicants", `${SCHOOL_JOBS_PAGE}/${job.id}`),
    ],
  }));
}

export function mailApplicationAnswer(
  scope: Scope,
  { id, first, email }: LockedCandidate,
  { company, title }: PostingDetails,
  ending: "turned_down" | "closed",
  answer: string | null,
): Promise<void> {
  return queueMail(scope, { topic: "hiring.read", to: email, candidateId: id }, () => ({
    subject: t`Your application to ${company}`,
    blocks: [
      t`Hello ${first},`,
      ending === "closed"
        ? t`The job “${title}” at ${company} has closed, and your application is not going further.`
        : t`${company} is not going further with your application for “${title}”.`,
      ...(answer ? [`“${answer}”`] : []),
      t`Thank you for applying. Most searches take many tries, and the school is here to help.`,
      link(scope, t`See other jobs`, BOARD_PAGE),
    ],
  }));
}

export function mailInterest(
  scope: Scope,
  { id, first, email }: LockedCandidate,
  company: string,
  title: string,
): Promise<void> {
  return queueMail(scope, { topic: "hiring.read", to: email, candidateId: id }, () => ({
    subject: t`Your application to ${company}`,
    blocks: [
      t`Hello ${first},`,
      t`${company} would like to talk with you about “${title}”. They or the school will be in touch about a time.`,
    ],
  }));
}

/** @english */
export function mailClaim(scope: Scope, person: LockedCandidate, employer: string): Promise<void> {
  return mailStaff(scope, "hiring.manage", { candidateId: person.id }, () => ({
    subject: `${fullName(person)} has a job to confirm`,
    blocks: [
      `They say that they got a job at ${employer}. It counts once you have confirmed it.`,
      link(scope, "Open their record", recordPath(person.id, "hiring")),
    ],
  }));
}

export function mailClaimDecision(
  scope: Scope,
  { id, first, email }: LockedCandidate,
  company: string,
  dismissedBecause?: string,
): Promise<void> {
  return queueMail(scope, { topic: "hiring.read", to: email, candidateId: id }, () => ({
    subject: t`Your job at ${company}`,
    blocks: [
      t`Hello ${first},`,
      ...(dismissedBecause
        ? [t`We could not confirm your job at ${company}.`, `“${dismissedBecause}”`]
        : [t`Congratulations! Your job at ${company} is now on record.`]),
      link(scope, t`Open your job search`, OWN_SEARCH_PAGE),
    ],
  }));
}
