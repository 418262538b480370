import { eq, type SQL, sql } from "drizzle-orm";
import { containsUserName } from "~/features/accounts/password-rules";
import type { Scope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import { hashPassword } from "./auth";
import { credentials, sessions, users } from "./tables";

export const hasPassword: SQL<boolean> = sql`exists (select from ${credentials} where ${eq(credentials.userId, users.id)})`;

async function isCommon(password: string): Promise<boolean> {
  const { dictionary } = await import("@zxcvbn-ts/language-common");
  return dictionary["passwords-common"].includes(password.toLowerCase());
}

/** Also ends the user's sessions. */
export async function setPassword(
  { db, now }: Scope,
  user: { id: string; email: string },
  password: string,
): Promise<void> {
  if (containsUserName(password, user.email)) {
    throw invalid("password", "Your password must not contain your user name (your email before the @).");
  }
  if (await isCommon(password)) throw invalid("password", "This password is too common. Please choose another.");
  const hashed = { password: await hashPassword(password), updatedAt: now };
  await db
    .insert(credentials)
    .values({ userId: user.id, accountId: user.id, providerId: "credential", createdAt: now, ...hashed })
    .onConflictDoUpdate({ target: [credentials.userId, credentials.providerId], set: hashed });
  await db.delete(sessions).where(eq(sessions.userId, user.id));
}
