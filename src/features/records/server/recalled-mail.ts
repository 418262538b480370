import { and, eq, ne, or } from "drizzle-orm";
import { LANDING_PAGES } from "~/features/accounts/landing";
import { signInLink } from "~/features/accounts/paths";
import { users } from "~/features/accounts/server/tables";
import { isActive } from "~/features/accounts/server/users";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { inviteStudent } from "~/features/candidates/server/student-invitation";
import { idsOf } from "~/platform/grouping";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { publish } from "~/platform/server/events";
import type { LinkEnding } from "~/platform/server/links";
import { endLinks, issueLink, type Link, type LinkKind, UNSUBSCRIBE_LINK } from "~/platform/server/links";
import type { Letter } from "~/platform/server/mail/letter";
import { queueMail } from "~/platform/server/mail/outbox";
import { links, mail } from "~/platform/server/tables";

declare module "~/platform/server/events" {
  interface Events {
    /** It was still waiting, and has been deleted. */
    mailRecalled: { ids: string[] };
  }
}

/** Kills every link that was mailed to the record's address, and stops mail that has not left yet. Returns the links. */
export async function recallMail(
  scope: TransactionScope,
  { id, userId, email }: LockedCandidate,
  because: LinkEnding,
): Promise<Link[]> {
  const unsent = and(eq(mail.status, "queued"), eq(mail.recipient, email));
  const theirs = or(eq(links.candidateId, id), userId ? eq(links.userId, userId) : undefined);
  await publish(scope, "mailRecalled", {
    ids: idsOf(await scope.db.delete(mail).where(unsent).returning({ id: mail.id })),
  });
  // A click on a way out must never fail unseen, and it opens nothing.
  return endLinks(scope, and(theirs, ne(links.purpose, UNSUBSCRIBE_LINK.path)), because);
}

/** New links for those that still had work to do, each valid for as long as the old one was. */
async function reissue(scope: Scope, candidateId: string, recalled: Link[]): Promise<Letter["blocks"]> {
  const live = recalled.filter(({ expiresAt }) => expiresAt > scope.now);
  const latest = new Map(
    live.toSorted((a, b) => +a.expiresAt - +b.expiresAt).map((link) => [`${link.purpose} ${link.targetId}`, link]),
  );
  const buttons = [];
  for (const { purpose, targetId, expiresAt } of latest.values()) {
    const errand = scope.services.features.find(({ errands }) => errands?.[purpose])?.errands?.[purpose];
    const label = targetId && (await errand?.(scope, targetId));
    if (!targetId || !label) continue;
    const kind = { path: purpose as LinkKind["path"], validMs: +expiresAt - +scope.now };
    buttons.push({ label, url: await issueLink(scope, kind, { candidateId, targetId }) });
  }
  return buttons;
}

async function wayIn(scope: Scope, candidate: LockedCandidate): Promise<Letter["blocks"]> {
  if (!candidate.userId || !(await scope.db.$count(users, and(eq(users.id, candidate.userId), isActive)))) return [];
  const url = await inviteStudent(scope, candidate);
  if (url) return [{ label: t`Set your password`, url }];
  const dashboard = signInLink(scope.services.config.publicUrl, LANDING_PAGES.student);
  return [t`Log in with this address from now on.`, { label: t`Open your dashboard`, url: dashboard }];
}

/** One mail with all that the person still needs. There is none when they need nothing. */
export function mailToNewAddress(
  scope: Scope,
  candidate: LockedCandidate,
  recalled: Link[],
  accountChanged: boolean,
): Promise<void> {
  return queueMail(
    scope,
    { topic: "people.read", to: candidate.email, candidateId: candidate.id },
    async ({ schoolName }) => {
      const blocks = [
        ...(accountChanged ? await wayIn(scope, candidate) : []),
        ...(await reissue(scope, candidate.id, recalled)),
      ];
      if (blocks.length === 0) return undefined;
      return {
        subject: t`Your address at ${schoolName}`,
        blocks: [
          t`Hello ${{ first: candidate.first }},`,
          t`${schoolName} now writes to you at this address. Links that we sent to another one no longer work.`,
          ...blocks,
        ],
      };
    },
  );
}
