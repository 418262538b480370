import { and, eq, exists, isNull, or, type SQL } from "drizzle-orm";
import { type LockedCandidate, lockCandidate } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { knownBrowser } from "~/platform/server/browser-identity";
import type { RequestScope, Scope } from "~/platform/server/context";
import { attemptBrowsers, attempts } from "./tables";

export type AttemptRow = typeof attempts.$inferSelect;

/** An attempt belongs to the browsers that opened it, and to its student when signed in. */
export function ownAttempt(scope: RequestScope, id: string): SQL | undefined {
  const browser = knownBrowser(scope) ?? "";
  const candidateId = scope.actor?.candidateId;
  const openedHere = scope.db
    .select()
    .from(attemptBrowsers)
    .where(and(eq(attemptBrowsers.attemptId, attempts.id), eq(attemptBrowsers.browserHash, browser)));
  const owned = or(exists(openedHere), candidateId ? eq(attempts.candidateId, candidateId) : undefined);
  return and(eq(attempts.id, id), isNull(attempts.setAsideAt), owned);
}

/** Also makes it the browser's current attempt. */
export async function grantAttempt({ db, now }: Scope, attemptId: string, browserHash: string): Promise<void> {
  await db
    .insert(attemptBrowsers)
    .values({ attemptId, browserHash, openedAt: now })
    .onConflictDoUpdate({ target: [attemptBrowsers.browserHash, attemptBrowsers.attemptId], set: { openedAt: now } });
}

/** Lets the last keystrokes before the deadline arrive over a slow connection. */
const GRACE_MS = 5000;

export function closingTime(deadline: Date): Date {
  return new Date(deadline.getTime() + GRACE_MS);
}

export function ranOut({ deadline }: AttemptRow, now: Date): boolean {
  return deadline !== null && now >= closingTime(deadline);
}

export interface LockedAttempt {
  attempt: AttemptRow;
  candidate: LockedCandidate;
}

/** The record before the attempt, as everywhere, so that two requests cannot wait for each other. */
export async function lockAttempt(scope: Scope, which: SQL | undefined): Promise<LockedAttempt | undefined> {
  const select = () => scope.db.select().from(attempts).where(which);
  const [unlocked] = await select();
  if (!unlocked) return undefined;
  const candidate = await lockCandidate(scope, eq(candidates.id, unlocked.candidateId));
  const [attempt] = await select().for("update");
  return attempt && { attempt, candidate };
}
