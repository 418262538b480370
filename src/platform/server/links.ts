import type { SQL } from "drizzle-orm";
import { and, eq, isNull, lt } from "drizzle-orm";
import { DAY_MS } from "~/platform/durations";
import { t } from "~/platform/macros";
import { UNKNOWN_LINK } from "~/platform/problem";
import { insertRow } from "~/platform/server/database/rows";
import type { Scope } from "./context";
import { notFound, refusal } from "./errors";
import { LINK_ENDINGS } from "./labels";
import { links, type Subject } from "./tables";
import { hashToken, randomToken } from "./tokens";

export interface LinkKind {
  /** The page that opens the link; the token follows it. Stored as the link's purpose, so it never changes. */
  path: `/${string}`;
  validMs: number;
}

export type Link = typeof links.$inferSelect;

/** Returns the address to send. Only a hash of its token is kept. */
export async function issueLink(scope: Scope, kind: LinkKind, about: Subject & { targetId?: string }): Promise<string> {
  const token = randomToken();
  const expiresAt = new Date(scope.now.getTime() + kind.validMs);
  await insertRow(scope.db, links, { tokenHash: hashToken(token), purpose: kind.path, expiresAt, ...about });
  return `${scope.services.config.publicUrl}${kind.path}/${token}`;
}

export type LinkEnding = keyof typeof LINK_ENDINGS;

const usedUp = (ending?: LinkEnding | null): Error =>
  refusal(410, "LINK_USED", ending ? LINK_ENDINGS[ending] : t`This link has already been used.`);

/** Reading never spends a link: mail scanners open them before people do. */
export async function readLink({ db, now }: Scope, kind: LinkKind, token: string): Promise<Link> {
  const [link] = await db
    .select()
    .from(links)
    .where(and(eq(links.tokenHash, hashToken(token)), eq(links.purpose, kind.path)));
  if (!link) throw notFound(UNKNOWN_LINK);
  if (link.usedAt) throw usedUp(link.endedBecause);
  if (link.expiresAt <= now) throw refusal(410, "LINK_EXPIRED", t`This link has expired.`);
  return link;
}

/** Call it in the transaction that does the link's work, so that a failure leaves the link usable. */
export async function spendLink(scope: Scope, kind: LinkKind, token: string): Promise<Link> {
  const link = await readLink(scope, kind, token);
  const spent = await scope.db
    .update(links)
    .set({ usedAt: scope.now })
    .where(and(eq(links.tokenHash, link.tokenHash), isNull(links.usedAt)));
  if (spent.rowCount === 0) throw usedUp();
  return link;
}

/** Returns those that it ended. They stay, to say why. */
export function endLinks({ db, now }: Scope, which: SQL | undefined, endedBecause: LinkEnding): Promise<Link[]> {
  return db
    .update(links)
    .set({ usedAt: now, endedBecause })
    .where(and(which, isNull(links.usedAt)))
    .returning();
}

/** Ends every link that was made for the account: whichever of them set its password or address, the rest are stale. */
export async function retireLinks(scope: Scope, userId: string, because: LinkEnding): Promise<void> {
  await endLinks(scope, eq(links.userId, userId), because);
}

/** Expired links stay a while, so that opening one says that it expired. */
export async function sweepLinks({ db, now }: Scope): Promise<void> {
  await db.delete(links).where(lt(links.expiresAt, new Date(now.getTime() - 90 * DAY_MS)));
}

/** The id of the row that a reusable link opens. */
export async function readLinkTarget(scope: Scope, kind: LinkKind, token: string): Promise<string> {
  const { targetId } = await readLink(scope, kind, token);
  if (!targetId) throw notFound(UNKNOWN_LINK);
  return targetId;
}

export async function retargetLinks({ db }: Scope, candidateId: string, from: string, to: string): Promise<void> {
  await db
    .update(links)
    .set({ targetId: to })
    .where(and(eq(links.candidateId, candidateId), eq(links.targetId, from)));
}

export const UNSUBSCRIBE_LINK: LinkKind = { path: "/unsubscribe", validMs: 3 * 365 * DAY_MS };
