import type { SQL } from "drizzle-orm";
import { and, eq, isNull, sql } from "drizzle-orm";
import type { Actor, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { found } from "~/platform/server/errors";
import { noteLocked, notYetLocked } from "~/platform/server/locks";
import type { LockedCandidate } from "./access";
import { candidates } from "./tables";

/** Changes to one person queue up behind this lock, so that their checks see each other's results. */
export async function lockCandidates(scope: TransactionScope, which: SQL | undefined): Promise<LockedCandidate[]> {
  const locked = await scope.db
    .select()
    .from(candidates)
    .where(and(which, isNull(candidates.erasedAt)))
    // One order for everybody, so that two bulk changes cannot wait for each other.
    .orderBy(candidates.id)
    .for("no key update");
  noteLocked(scope, "person", locked);
  return locked.flatMap(({ email, ...row }) => (email === null ? [] : [{ ...row, email }]));
}

export async function lockCandidate(scope: TransactionScope, which: SQL | undefined): Promise<LockedCandidate> {
  return found(await lockCandidates(scope, which));
}

/** The same lock without the rows. It costs nothing for those whom the transaction holds already. */
export async function holdPeople(scope: TransactionScope, ids: string[]): Promise<void> {
  const missing = notYetLocked(scope, "person", ids);
  if (missing.length === 0) return;
  const theirs = scope.db.select({ id: candidates.id }).from(candidates).where(isAnyOf(candidates.id, missing));
  noteLocked(scope, "person", await theirs.orderBy(candidates.id).for("no key update"));
}

/** A condition on `candidates`: a student's own record. */
export const ownCandidate = ({ candidateId }: Actor): SQL =>
  candidateId ? eq(candidates.id, candidateId) : sql`false`;
