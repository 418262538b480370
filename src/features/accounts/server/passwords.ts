import { eq } from "drizzle-orm";
import { containsUserName } from "~/features/accounts/password-rules";
import { t } from "~/platform/macros";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { type LinkKind, readLink, retireLinks, spendLink } from "~/platform/server/links";
import type { RateLimit } from "~/platform/server/rate-limit";
import { lockAccount } from "./account-writes";
import { hashPassword, verifyPassword } from "./password-hash";
import { credentials, users } from "./tables";
import { credentialOf, endSessions, type User, untieWorkAccount } from "./users";

declare module "~/platform/server/events" {
  interface Events {
    addressProven: { userId: string };
  }
}

/** For every procedure that calls `proveOwner`, so that an open session cannot be used to guess its password. */
export const OWNER_CHECKS: RateLimit = { name: "owner-checks", max: 30, minutes: 15 };

/** Returns when that password was set. */
export async function proveOwner({ db }: Scope, userId: string, password: string | undefined): Promise<Date> {
  if (!password) throw invalid("currentPassword", t`Please enter your current password.`);
  const [stored] = await db.select().from(credentials).where(credentialOf(userId, "credential"));
  if (!stored)
    throw invalid("currentPassword", t`You have no password yet. Ask for a link to choose one under Account.`);
  if (await verifyPassword(stored.password, password)) return stored.updatedAt;
  throw invalid("currentPassword", t`This is not your current password.`);
}

async function isCommon(password: string): Promise<boolean> {
  const { dictionary } = await import("@zxcvbn-ts/language-common");
  return dictionary["passwords-common"].includes(password.toLowerCase());
}

/** Also ends whatever somebody who knew the old password could have left behind: sessions, links, a new address, a provider's account. */
export async function setPassword(
  scope: Scope,
  user: { id: string; email: string },
  password: string,
  keptSessionId?: string,
): Promise<void> {
  const { db, now } = scope;
  if (containsUserName(password, user.email)) {
    throw invalid("password", t`Your password must not contain your user name (your email before the @).`);
  }
  if (await isCommon(password)) throw invalid("password", t`This password is too common. Please choose another.`);
  await untieWorkAccount(scope, { userId: user.id });
  const hashed = { password: await hashPassword(password), updatedAt: now };
  await db
    .insert(credentials)
    .values({ userId: user.id, accountId: user.id, providerId: "credential", createdAt: now, ...hashed })
    .onConflictDoUpdate({ target: [credentials.userId, credentials.providerId], set: hashed });
  await db.update(users).set({ pendingEmail: null }).where(eq(users.id, user.id));
  await endSessions(scope, user.id, keptSessionId);
  await retireLinks(scope, user.id, "password_set");
}

/** A link that was mailed to the account also proves its address. */
export async function setPasswordByLink(
  scope: TransactionScope,
  kind: LinkKind,
  { token, password }: { token: string; password: string },
): Promise<User> {
  const user = await lockAccount(scope, (await readLink(scope, kind, token)).userId);
  await spendLink(scope, kind, token);
  await setPassword(scope, user, password);
  await scope.db.update(users).set({ emailVerified: true }).where(eq(users.id, user.id));
  await publish(scope, "addressProven", { userId: user.id });
  return user;
}
