import { and, eq, exists, isNull, or, type SQL } from "drizzle-orm";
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
