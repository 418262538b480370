import { and, eq } from "drizzle-orm";
import type { RequestScope, Scope } from "~/platform/server/context";
import { refusal } from "~/platform/server/errors";
import { hashToken } from "~/platform/server/tokens";
import { MINUTE_MS } from "~/platform/time";
import { apiKeys, users } from "./tables";
import { isActive, owesTwoStep } from "./users";

/** Lets a secret scanner know a key, and us tell one from a token that a proxy adds. */
export const KEY_PREFIX = "foothold_";

export function presentedKey(authorization: string | undefined): string | undefined {
  const token = authorization && /^bearer +(\S+)$/i.exec(authorization)?.[1];
  return token?.startsWith(KEY_PREFIX) ? token : undefined;
}

/** Not cached, so a revoked key stops at once. A key that does not work is refused even on a public route. */
export async function loadKeyActor(
  { db, now }: Scope,
  key: string,
): Promise<Pick<RequestScope, "actor" | "timedOut" | "noteActivity">> {
  const [row] = await db
    .select({ keyId: apiKeys.id, lastUsedAt: apiKeys.lastUsedAt, id: users.id, role: users.role, owesTwoStep })
    .from(apiKeys)
    .innerJoin(users, eq(users.id, apiKeys.userId))
    .where(and(eq(apiKeys.keyHash, hashToken(key)), eq(users.role, "admin"), isActive));
  if (!row) throw refusal(401, "UNAUTHORIZED", "This API key is not valid. It may have been revoked.");
  const { keyId, lastUsedAt, ...admin } = row;
  if (!lastUsedAt || now.getTime() - lastUsedAt.getTime() > MINUTE_MS) {
    await db.update(apiKeys).set({ lastUsedAt: now }).where(eq(apiKeys.id, keyId));
  }
  const unattached = { organizationId: null, organizationApproved: false, candidateId: null };
  return {
    actor: { ...admin, ...unattached, sessionId: keyId, byKey: true },
    timedOut: false,
    noteActivity: async () => {},
  };
}
