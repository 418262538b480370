import { and, eq, ne } from "drizzle-orm";
import { foldAccountInto, moveAccount } from "~/features/accounts/server/account-writes";
import { users } from "~/features/accounts/server/tables";
import type { LockedCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { accountOf } from "~/features/candidates/server/student-invitation";
import { candidates } from "~/features/candidates/server/tables";
import type { Scope, TransactionScope } from "~/platform/server/context";
import type { Pair, Say } from "~/platform/server/merging";
import { files } from "~/platform/server/tables";

export interface Records {
  kept: LockedCandidate;
  other: LockedCandidate;
}

export async function recordsOfPair(scope: TransactionScope, { kept, other }: Pair): Promise<Records> {
  return {
    kept: await lockCandidate(scope, eq(candidates.id, kept.id)),
    other: await lockCandidate(scope, eq(candidates.id, other.id)),
  };
}

/** The kept record's account stays, unless only the other's has ever been used. */
async function survivingAccount(scope: Scope, { kept, other }: Pair): Promise<string | null> {
  const onlyOtherIsUsed = (await accountOf(scope, other)) === "active" && (await accountOf(scope, kept)) !== "active";
  return onlyOtherIsUsed ? other.userId : (kept.userId ?? other.userId);
}

export const accountObstacles: Say = async (scope, twins) => {
  const pair = await recordsOfPair(scope, twins);
  const { kept, other } = pair;
  // Anybody can apply under a student's name, and must not be handed their account and interviews by a merge.
  if (!kept.emailConfirmedAt && other.emailConfirmedAt) {
    return [
      `Nobody has confirmed ${kept.email}. Keep the other record instead. You can correct its address afterwards.`,
    ];
  }
  if (!other.userId || (await survivingAccount(scope, pair)) !== other.userId) return [];
  if (await scope.db.$count(users, and(eq(users.email, kept.email), ne(users.role, "student")))) {
    return [
      `${kept.email} belongs to a staff or partner account, so the student account cannot move to it. Keep the other record instead.`,
    ];
  }
  return [];
};

/** Leaves one account, under the kept record's address. */
export async function mergeAccounts(
  scope: TransactionScope,
  pair: Pair,
): Promise<{ userId: string | null; notes: string[] }> {
  const { db } = scope;
  const { kept, other } = pair;
  const userId = await survivingAccount(scope, pair);
  if (!userId) return { userId, notes: [] };
  const closed = [kept.userId, other.userId].find((id) => id && id !== userId);
  if (closed) await foldAccountInto(scope, closed, userId);
  await db.update(files).set({ candidateId: kept.id }).where(eq(files.userId, userId));
  await moveAccount(scope, userId, kept.email);
  if (userId === other.userId)
    return { userId, notes: [`The student account of ${other.email} now logs in as ${kept.email}.`] };
  return {
    userId,
    notes: closed ? [`The student account of ${other.email} is closed. They log in as ${kept.email}.`] : [],
  };
}
