import { eq, inArray, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { knownBrowser } from "~/platform/server/browser-identity";
import type { RequestScope, Scope, TransactionScope } from "~/platform/server/context";
import { placeholders, prepared } from "~/platform/server/database/prepared";
import { upsertRow } from "~/platform/server/database/rows";
import { found } from "~/platform/server/errors";
import type { Events } from "~/platform/server/events";
import { attemptBrowsers, attempts } from "./tables";

export type AttemptRow = typeof attempts.$inferSelect;

/** An attempt belongs to the browsers that opened it, and to its student when signed in. */
function isOwned(claim: Record<"id" | "browser" | "candidateId", Placeholder | string | null>): SQL {
  return sql`(${attempts.id} = ${claim.id} and ${attempts.setAsideAt} is null and (${attempts.candidateId} = ${claim.candidateId}
    or exists (select from ${attemptBrowsers} where attempt_id = ${claim.id} and browser_hash = ${claim.browser})))`;
}

const claimOf = (scope: RequestScope, id: string) => ({
  id,
  browser: knownBrowser(scope) ?? null,
  candidateId: scope.actor?.candidateId ?? null,
});

export function ownAttempt(scope: RequestScope, id: string): SQL {
  return isOwned(claimOf(scope, id));
}

const readOwned = prepared((db) =>
  db
    .select()
    .from(attempts)
    .where(isOwned(placeholders("id", "browser", "candidateId"))),
);

export async function findOwnAttempt(scope: RequestScope, id: string): Promise<AttemptRow> {
  return found(await readOwned(scope.db, claimOf(scope, id)));
}

/** Also makes it the browser's current attempt. */
export async function grantAttempt(
  { db, now }: Scope,
  attemptId: string,
  browserHash: string,
  { first, last }: Record<"first" | "last", string>,
): Promise<void> {
  const opened = { name: `${first} ${[...last][0] ?? ""}.`, openedAt: now };
  await upsertRow(db, attemptBrowsers, [attemptBrowsers.browserHash, attemptBrowsers.attemptId], {
    attemptId,
    browserHash,
    ...opened,
  });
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
export async function lockAttempt(scope: TransactionScope, which: SQL | undefined): Promise<LockedAttempt | undefined> {
  const select = () => scope.db.select().from(attempts).where(which);
  const [unlocked] = await select();
  if (!unlocked) return undefined;
  const candidate = await lockCandidate(scope, eq(candidates.id, unlocked.candidateId));
  const [attempt] = await select().for("update");
  return attempt && { attempt, candidate };
}

/**
 * Not `is null` twice, which fits the index of live attempts. That is empty most days, so the planner would go on
 * preferring it to the primary key when a whole intake is in it.
 */
export function liveAttempt(id: string | Placeholder): SQL {
  return sql`(${attempts.id} = ${id} and coalesce(${attempts.submittedAt}, ${attempts.setAsideAt}) is null)`;
}

export async function forgetBrowsers({ db }: Scope, { candidateId }: Events["strangerShutOut"]): Promise<void> {
  const own = db.select({ id: attempts.id }).from(attempts).where(eq(attempts.candidateId, candidateId));
  await db.delete(attemptBrowsers).where(inArray(attemptBrowsers.attemptId, own));
}
