import { and, eq, ne } from "drizzle-orm";
import { idsOf } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { isAnyOf, updateRows } from "~/platform/server/database/bulk";
import { publish } from "~/platform/server/events";
import { retireLinks } from "~/platform/server/links";
import { noteLocked, notYetLocked } from "~/platform/server/locks";
import { repoint } from "~/platform/server/merging";
import { files, links, mail } from "~/platform/server/tables";
import { credentials, twoSteps, users } from "./tables";
import type { User } from "./users";
import { endSessions, findUser } from "./users";

// What other features may do to an account.

declare module "~/platform/server/events" {
  interface Events {
    /** Whatever is locked ahead of an account, as its student's record is, gets locked now. */
    accountsLocking: { userIds: string[] };
    /** `from` is about to be deleted. What named it should name `to`. */
    accountsMerging: { from: string; to: string };
  }
}

/** Before any change to an account that may reach its student's record, or that comes from there. */
export async function lockAccounts(scope: TransactionScope, ids: string[]): Promise<void> {
  const userIds = notYetLocked(scope, "account", ids);
  if (userIds.length === 0) return;
  await publish(scope, "accountsLocking", { userIds });
  const theirs = scope.db.select({ id: users.id }).from(users).where(isAnyOf(users.id, userIds));
  noteLocked(scope, "account", await theirs.orderBy(users.id).for("no key update"));
}

export async function lockAccount(scope: TransactionScope, id: string | null): Promise<User> {
  if (id) await lockAccounts(scope, [id]);
  return findUser(scope, id);
}

type UserDetails = { id: string } & Partial<Pick<User, "first" | "last" | "phone" | "photoFileId">>;

export async function saveUserDetails(scope: TransactionScope, rows: UserDetails[]): Promise<void> {
  await lockAccounts(scope, idsOf(rows));
  await updateRows(
    scope.db,
    users,
    ["id"],
    rows.map((row) => ({ ...row, updatedAt: scope.now })),
  );
}

/** Whoever was signed in has to show that they know the new address. */
export async function moveAccount(scope: TransactionScope, userId: string, email: string): Promise<void> {
  await lockAccounts(scope, [userId]);
  const moved = await scope.db
    .update(users)
    .set({ email, emailVerified: false, pendingEmail: null, updatedAt: scope.now })
    .where(and(eq(users.id, userId), ne(users.email, email)));
  if (moved.rowCount) await endSessions(scope, userId);
}

export async function clearSignIn({ db }: Scope, userId: string): Promise<void> {
  await db.delete(credentials).where(eq(credentials.userId, userId));
  await db.delete(twoSteps).where(eq(twoSteps.userId, userId));
}

export async function foldAccountInto(scope: TransactionScope, from: string, to: string): Promise<void> {
  await lockAccounts(scope, [from, to]);
  for (const table of [files, mail]) await repoint(scope, table.userId, from, to);
  await publish(scope, "accountsMerging", { from, to });
  await retireLinks(scope, from, "merged");
  await repoint(scope, links.userId, from, to);
  await scope.db.delete(users).where(eq(users.id, from));
}
