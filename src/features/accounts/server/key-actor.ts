import { and, eq } from "drizzle-orm";
import { withBrought } from "~/features/accounts/permission-rules";
import { MINUTE_MS } from "~/platform/durations";
import { may } from "~/platform/permissions";
import type { RequestScope, Scope } from "~/platform/server/context";
import { refusal } from "~/platform/server/errors";
import { readSettings } from "~/platform/server/settings";
import { hashToken } from "~/platform/server/tokens";
import { dateIn, formatDate } from "~/platform/time";
import { APPOINTMENT, rightsFrom } from "./staff";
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
    .select({ key: apiKeys, owesTwoStep, appointment: APPOINTMENT })
    .from(apiKeys)
    .innerJoin(users, eq(users.id, apiKeys.userId))
    .where(and(eq(apiKeys.keyHash, hashToken(key)), isActive));
  const rights = row && rightsFrom(row.appointment);
  if (!row || !rights || !may(rights, "keys.manage"))
    throw refusal(401, "UNAUTHORIZED", "This API key is not valid. It may have been revoked.");
  const { id: keyId, userId, lastUsedAt, permissions: chosen, expiresOn } = row.key;
  if (expiresOn && expiresOn < dateIn(now, (await readSettings(db)).timeZone))
    throw refusal(401, "UNAUTHORIZED", `This API key's last day was ${formatDate(expiresOn)}.`);
  if (!lastUsedAt || now.getTime() - lastUsedAt.getTime() > MINUTE_MS) {
    await db.update(apiKeys).set({ lastUsedAt: now }).where(eq(apiKeys.id, keyId));
  }
  const wanted = chosen && withBrought(chosen);
  const permissions = rights.permissions.filter((permission) => wanted?.includes(permission) ?? true);
  const unattached = { role: "staff", organizationId: null, organizationApproved: false, candidateId: null } as const;
  return {
    actor: { ...unattached, id: userId, permissions, owesTwoStep: row.owesTwoStep, sessionId: keyId, byKey: true },
    timedOut: false,
    noteActivity: async () => {},
  };
}
