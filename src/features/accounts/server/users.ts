import { and, eq, inArray, isNotNull, ne, type SQL, sql } from "drizzle-orm";
import { msg } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { isSwitchedOn } from "~/platform/server/settings";
import { credentials, sessions, twoSteps, users } from "./tables";

export type User = typeof users.$inferSelect;

export const ADDRESS_TAKEN = msg`This address already has an account.`;

export const isActive: SQL<boolean> = sql`(${users.deactivatedAt} is null)`;

export function credentialOf(userId: string, kind: (typeof credentials.$inferSelect)["providerId"]): SQL | undefined {
  return and(eq(credentials.userId, userId), eq(credentials.providerId, kind));
}

/** They have a password, or an account at the school's provider. */
export const hasJoined: SQL<boolean> = sql`exists (select from ${credentials} where ${eq(credentials.userId, users.id)})`;

export const hasTwoStep: SQL<boolean> = sql`exists (select from ${twoSteps} where ${and(eq(twoSteps.userId, users.id), isNotNull(twoSteps.enabledAt))})`;

export const needsTwoStep: SQL<boolean> = sql`(${inArray(users.role, ["admin", "staff"])} and ${isSwitchedOn("adminsNeedTwoStep")})`;

export const owesTwoStep: SQL<boolean> = sql`(${needsTwoStep} and not ${hasTwoStep})`;

/** The user has no password yet. Undefined when the address is taken. */
export async function createUser({ db }: Scope, user: typeof users.$inferInsert): Promise<string | undefined> {
  const [created] = await db.insert(users).values(user).onConflictDoNothing().returning({ id: users.id });
  return created?.id;
}

export async function findUser({ db }: Scope, id: string | null): Promise<User> {
  return found(
    id
      ? await db
          .select()
          .from(users)
          .where(and(eq(users.id, id), isActive))
      : [],
  );
}

export async function endSessions({ db }: Scope, userId: string, except?: string): Promise<void> {
  await db.delete(sessions).where(and(eq(sessions.userId, userId), except ? ne(sessions.id, except) : undefined));
}

export async function untieWorkAccount({ db }: Scope, { userId }: { userId: string }): Promise<void> {
  await db.delete(credentials).where(credentialOf(userId, "oidc"));
}
