import { desc, eq } from "drizzle-orm";
import { apiKey, apiKeyInput, issuedApiKey } from "~/features/accounts/api-key-schemas";
import { withBrought } from "~/features/accounts/permission-rules";
import { covers, NOT_YOURS_TO_GRANT } from "~/features/accounts/staff-roles";
import { byId, DONE, done } from "~/platform/fields";
import { listOf, listQuery } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { forbidden, found, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { hashToken, randomToken } from "~/platform/server/tokens";
import { KEY_PREFIX } from "./key-actor";
import { mailKeyIssued } from "./mail";
import { OWNER_CHECKS, proveOwner } from "./passwords";
import { apiKeys, users } from "./tables";
import { findUser } from "./users";

export const listApiKeys = procedure({
  access: ["keys.manage"],
  sessionOnly: true,
  route: "GET /api-keys",
  summary: "List everybody's API keys, newest first",
})
  .input(listQuery)
  .output(listOf(apiKey))
  .handler(({ input, context: { db } }) => {
    const { id, name, ending, createdAt, lastUsedAt, permissions, expiresOn } = apiKeys;
    const select = () =>
      db
        .select({ id, name, ending, createdAt, lastUsedAt, permissions, expiresOn, issuer: users.name })
        .from(apiKeys)
        .innerJoin(users, eq(users.id, apiKeys.userId))
        .where(matchesWords([name, users.name, ending], input.q))
        .$dynamic();
    return fetchPage(db, select, [desc(createdAt), desc(id)], input);
  });

export const issueApiKey = procedure({
  access: ["keys.manage"],
  sessionOnly: true,
  route: "POST /api-keys",
  summary: "Issue an API key that acts as oneself, with all or some of one's permissions",
  limit: OWNER_CHECKS,
  audit: "api_key.issued",
})
  .input(apiKeyInput)
  .output(issuedApiKey)
  .handler(async ({ input: { name, currentPassword, expiresOn, permissions: chosen }, context }) => {
    const permissions = chosen && withBrought(chosen);
    if (permissions && !covers(context.actor, permissions)) throw forbidden(NOT_YOURS_TO_GRANT, "permissions");
    if (expiresOn && expiresOn < (await schoolToday(context))) throw invalid("expiresOn", "This day has passed.");
    const user = await findUser(context, context.actor.id);
    await proveOwner(context, user.id, currentPassword);
    const key = KEY_PREFIX + randomToken();
    const stored = { userId: user.id, name, keyHash: hashToken(key), ending: key.slice(-4), createdAt: context.now };
    const { id } = onlyRow(
      await context.db
        .insert(apiKeys)
        .values({ ...stored, permissions, expiresOn })
        .returning(),
    );
    context.about({ userId: user.id, targetId: id });
    await mailKeyIssued(context, user, name);
    return { id, key };
  });

export const revokeApiKey = procedure({
  access: ["keys.manage"],
  sessionOnly: true,
  route: "DELETE /api-keys/{id}",
  summary: "Revoke anybody's API key, at once and for good",
  audit: "api_key.revoked",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { userId } = found(await context.db.delete(apiKeys).where(eq(apiKeys.id, id)).returning());
    context.about({ userId, targetId: id });
    return DONE;
  });

/** Reactivating the account does not bring them back. */
export async function revokeKeysOf({ db }: Scope, { userId }: { userId: string }): Promise<void> {
  await db.delete(apiKeys).where(eq(apiKeys.userId, userId));
}
