import { and, eq, inArray, or, type SQL, sql } from "drizzle-orm";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { signInLink } from "~/features/accounts/paths";
import { mailStaff } from "~/features/accounts/server/staff";
import { users } from "~/features/accounts/server/tables";
import { isActive } from "~/features/accounts/server/users";
import { recordPath } from "~/features/candidates/paths";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { inviteStudent } from "~/features/candidates/server/student-invitation";
import { feedback, interviews } from "~/features/interviews/server/tables";
import { type PLACEMENT_ENDINGS, termsOf } from "~/features/placements/labels";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import type { Scope } from "~/platform/server/context";
import { inEnglish } from "~/platform/server/language/speaking";
import type { Letter } from "~/platform/server/mail/letter";
import { queueEnglishMail, queueMail } from "~/platform/server/mail/outbox";
import type { Person } from "~/platform/server/person-rows";
import { readSettings, schoolToday } from "~/platform/server/settings";
import { formatDate, formatInstant } from "~/platform/time";
import { handlersOf } from "./access";
import type { OfferDetails } from "./offer-details";
import { openOffersTo } from "./offer-details";

type Blocks = Letter["blocks"];

const link = ({ services }: Scope, label: string, path: string): Blocks[number] => ({
  label,
  url: signInLink(services.config.publicUrl, path),
});

const quoted = (text: string | null): string[] => (text ? [`“${text}”`] : []);

type Write = () => Letter | Promise<Letter>;

const greeted = (first: string, { subject, blocks }: Letter): Letter => ({
  subject,
  blocks: [t`Hello ${first},`, ...blocks],
});

function tellCandidate(scope: Scope, { id, first, email }: LockedCandidate, write: Write): Promise<void> {
  return queueMail(scope, { topic: "hiring.read", to: email, candidateId: id }, async () =>
    greeted(first, await write()),
  );
}

/** Somebody who was imported may never have signed in. */
async function wayIn(scope: Scope, candidate: LockedCandidate, label: string): Promise<Blocks[number]> {
  const url = await inviteStudent(scope, candidate);
  return url ? { label: t`Set your password to open it`, url } : link(scope, label, LANDING_PAGES.student);
}

/** @english */
async function tellUsers(
  scope: Scope,
  who: SQL | undefined,
  candidateId: string,
  write: (role: string) => Letter,
): Promise<void> {
  for (const { id, first, email, role } of await scope.db.select().from(users).where(and(who, isActive)))
    await queueEnglishMail(scope, { to: email, userId: id, candidateId }, () => greeted(first, write(role)));
}

/** Who made the offer, who accepted the candidate, and who looks after them. @english */
function peopleBehind({ db }: Scope, { madeById, candidateId, organizationId }: OfferDetails): SQL | undefined {
  const leads = db
    .select({ id: feedback.authorId })
    .from(feedback)
    .innerJoin(interviews, eq(interviews.id, feedback.interviewId))
    .where(
      and(
        eq(interviews.candidateId, candidateId),
        eq(interviews.organizationId, organizationId),
        eq(feedback.deciding, true),
        eq(feedback.decision, "Accepted"),
      ),
    );
  return or(
    madeById ? eq(users.id, madeById) : undefined,
    inArray(users.id, leads),
    sql`${users.id} in ${handlersOf(candidateId, organizationId)}`,
  );
}

/** @english */
function tellCompany(scope: Scope, offer: OfferDetails, subject: string, blocks: () => Blocks): Promise<void> {
  return tellUsers(scope, peopleBehind(scope, offer), offer.candidateId, () => ({
    subject,
    blocks: [...blocks(), link(scope, "See your offers", "/offers")],
  }));
}

/** @english */
function tellSchool(scope: Scope, { candidateId }: OfferDetails, subject: string, blocks: () => Blocks): Promise<void> {
  return mailStaff(scope, "hiring.manage", { candidateId }, () => ({
    subject,
    blocks: [...blocks(), link(scope, "Open their record", recordPath(candidateId))],
  }));
}

export async function mailOffer(scope: Scope, candidate: LockedCandidate, offer: OfferDetails): Promise<void> {
  const { currency } = await readSettings(scope.db);
  await tellCandidate(scope, candidate, async () => ({
    subject: t`${offer.company} offers you a job`,
    blocks: [
      t`Congratulations: ${offer.company} has made you an offer.`,
      termsOf(offer, currency),
      ...quoted(offer.note),
      ...(offer.expiresOn ? [t`Please answer by ${formatDate(offer.expiresOn)}.`] : []),
      await wayIn(scope, candidate, t`Accept or decline`),
    ],
  }));
}

export async function mailHire(scope: Scope, candidate: LockedCandidate, offer: OfferDetails): Promise<void> {
  const { currency } = await readSettings(scope.db);
  const name = fullName(candidate);
  await tellCandidate(scope, candidate, () => ({
    subject: t`You are joining ${offer.company}`,
    blocks: [
      t`Congratulations on your job at ${offer.company}.`,
      termsOf(offer, currency),
      t`Employers no longer find your profile, and those who were waiting for you have been told. They do not learn where you are going.`,
    ],
  }));
  await tellCompany(scope, offer, `${name} has accepted your offer`, () => [
    `${name} is joining you.`,
    termsOf(offer, currency),
  ]);
  await tellSchool(scope, offer, `${name} has been hired by ${offer.company}`, () => [
    `${name} has accepted an offer from ${offer.company}, and is off the employers' list.`,
    termsOf(offer, currency),
  ]);
}

export async function mailReinstated(scope: Scope, candidate: LockedCandidate, offer: OfferDetails): Promise<void> {
  const { currency } = await readSettings(scope.db);
  const name = fullName(candidate);
  await tellCandidate(scope, candidate, () => ({
    subject: t`Your job at ${offer.company} stands`,
    blocks: [t`The school has corrected its record: your job at ${offer.company} stands.`, termsOf(offer, currency)],
  }));
  await tellCompany(scope, offer, `The hire of ${name} stands`, () => [
    `The school has corrected its record: ${name}'s job at ${offer.company} stands.`,
    termsOf(offer, currency),
  ]);
}

/** Never says who hired them. @english */
export function mailTaken(
  scope: Scope,
  candidate: LockedCandidate,
  userIds: (string | null)[],
  rivals: OfferDetails[],
): Promise<void> {
  const name = fullName(candidate);
  const waiting = or(
    inArray(
      users.id,
      userIds.flatMap((id) => id ?? []),
    ),
    ...rivals.map((offer) => peopleBehind(scope, offer)),
  );
  return tellUsers(scope, waiting, candidate.id, () => ({
    subject: `${name} is no longer available`,
    blocks: [
      `${name} has accepted a job elsewhere. Any interview still to come is canceled, and any open offer counts as declined.`,
    ],
  }));
}

export async function mailOfferClosed(scope: Scope, candidate: LockedCandidate, offer: OfferDetails): Promise<void> {
  const { company, ending, endedBy, role } = offer;
  const name = fullName(candidate);
  // @english
  const news = (whose: string) => (): Blocks => [
    `${whose} for the ${role} role has been ${ending}.`,
    ...quoted(offer.endReason),
  ];
  if (endedBy !== "candidate")
    await tellCandidate(scope, candidate, () => ({
      subject:
        ending === "declined"
          ? t`Your offer from ${company} was declined`
          : t`Your offer from ${company} was withdrawn`,
      blocks: [
        ending === "declined"
          ? t`The offer from ${company} for the ${role} role has been declined.`
          : t`The offer from ${company} for the ${role} role has been withdrawn.`,
        ...quoted(offer.endReason),
      ],
    }));
  if (endedBy !== "employer")
    await tellCompany(scope, offer, `Your offer to ${name} was ${ending}`, news(`Your offer to ${name}`));
  if (offer.placement)
    await tellSchool(scope, offer, `The hire of ${name} fell through`, news(`The accepted offer from ${company}`));
}

export async function mailOfferExpired(scope: Scope, candidate: LockedCandidate, offer: OfferDetails): Promise<void> {
  const { company, role } = offer;
  const name = fullName(candidate);
  await tellCandidate(scope, candidate, () => ({
    subject: t`Your offer from ${company} has expired`,
    blocks: [
      t`The last day to answer the offer from ${company} for the ${role} role has passed.`,
      t`If you still want the job, tell the company or the school soon. The company can make a new offer.`,
    ],
  }));
  await tellCompany(scope, offer, `Your offer to ${name} has expired`, () => [
    `${name} did not answer your offer for the ${role} role by its last day. You can make a new one.`,
  ]);
}

export async function mailPlacementEnded(
  scope: Scope,
  candidate: LockedCandidate,
  offer: OfferDetails,
  { ending, endedOn, reason }: { ending: keyof typeof PLACEMENT_ENDINGS; endedOn: string; reason: string },
): Promise<void> {
  const name = fullName(candidate);
  await tellCandidate(scope, candidate, () => ({
    subject: t`Your job at ${offer.company}`,
    blocks: [
      ending === "ended"
        ? t`It is now on record that your job at ${offer.company} ended on ${formatDate(endedOn)}.`
        : t`It is now on record that your job at ${offer.company} never started.`,
      ...quoted(reason),
      t`If that is wrong, or you would like help with your next step, please tell the school.`,
    ],
  }));
  const what = inEnglish(() => (ending === "ended" ? `ended on ${formatDate(endedOn)}` : "never started"));
  // @english
  const news = [`It is now on record that ${name}'s job at ${offer.company} ${what}.`, ...quoted(reason)];
  await tellCompany(scope, offer, `${name}'s position is open again`, () => news);
  await tellSchool(scope, offer, `${name}'s job ${what}`, () => [
    ...news,
    "Please check whether they should be available to employers.",
  ]);
}

/** Files are never attached: they are read signed in. */
export async function mailDocument(
  scope: Scope,
  candidate: LockedCandidate,
  { company, name, needsSignature }: { company: string; name: string; needsSignature: boolean },
): Promise<void> {
  await tellCandidate(scope, candidate, async () => ({
    subject: t`${company} has sent you a document`,
    blocks: [
      needsSignature
        ? t`${company} has sent you ${name}, and asks you to return a signed copy.`
        : t`${company} has sent you ${name}.`,
      await wayIn(scope, candidate, t`Open your dashboard`),
    ],
  }));
}

/** @english */
export function mailSignedCopy(
  scope: Scope,
  candidate: LockedCandidate,
  organizationId: string,
  original: string,
): Promise<void> {
  const name = fullName(candidate);
  return tellUsers(scope, sql`${users.id} in ${handlersOf(candidate.id, organizationId)}`, candidate.id, (role) => ({
    subject: `${name} has returned a document`,
    blocks: [
      `${name} has returned a signed copy of ${original}.`,
      link(scope, "Open Documents", role === "hr" ? "/hr_doc_upload" : "/documents"),
    ],
  }));
}

/** For erasure. The mail outlasts it, so it holds no name and nothing that anybody typed. @english */
export async function tellCompaniesOfErasure(scope: Scope, { candidateId }: Person): Promise<void> {
  for (const offer of await openOffersTo(scope, candidateId, await schoolToday(scope))) {
    const people = await scope.db
      .select()
      .from(users)
      .where(and(peopleBehind(scope, offer), isActive));
    for (const { id, first, email } of people) {
      await queueEnglishMail(scope, { to: email, userId: id }, ({ timeZone }) => ({
        subject: "Offer closed",
        blocks: [
          `Hello ${first},`,
          `Your offer of ${formatInstant(offer.madeAt, timeZone, "date")} is closed, because the candidate is no longer on the school's records.`,
        ],
      }));
    }
  }
}
