import { eq } from "drizzle-orm";
import { addressee } from "~/features/accounts/views";
import { DAY_MS } from "~/platform/durations";
import { byToken, DONE, done } from "~/platform/fields";
import { ACCOUNT_KINDS } from "~/platform/roles";
import type { Scope } from "~/platform/server/context";
import { conflict, found, refusal } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { LINK_ENDINGS } from "~/platform/server/labels";
import { issueLink, type LinkKind, readLink, retireLinks, spendLink } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { enforceLimit, type RateLimit } from "~/platform/server/rate-limit";
import { lockAccount } from "./account-writes";
import { mailAddressChange } from "./mail";
import { users } from "./tables";
import { ADDRESS_TAKEN, type User } from "./users";

declare module "~/platform/server/events" {
  interface Events {
    addressChanged: { userId: string; email: string };
  }
}

const ADDRESS_LINK: LinkKind = { path: "/confirm-email", validMs: DAY_MS };

const CHANGES: RateLimit = { name: "address-changes", max: 5, minutes: 60 };

/** Whether the address is taken is told only to whoever can read its mail. Call it with the user's row locked. */
export async function requestAddressChange(scope: Scope, user: User, email: string): Promise<void> {
  await enforceLimit(scope, CHANGES, user.id);
  // An earlier link proves an earlier address, and must not confirm this one.
  await retireLinks(scope, user.id, "address_asked");
  await scope.db.update(users).set({ pendingEmail: email }).where(eq(users.id, user.id));
  await mailAddressChange(scope, user, email, await issueLink(scope, ADDRESS_LINK, { userId: user.id }));
}

async function linkedChange(scope: Scope, token: string): Promise<{ id: string; first: string; email: string }> {
  const { userId } = await readLink(scope, ADDRESS_LINK, token);
  const { id, first, pendingEmail } = found(
    userId ? await scope.db.select().from(users).where(eq(users.id, userId)) : [],
  );
  if (!pendingEmail) throw refusal(410, "LINK_USED", LINK_ENDINGS.change_canceled);
  return { id, first, email: pendingEmail };
}

export const getAddressChange = procedure({
  access: "anyone",
  route: "GET /address-changes/{token}",
  summary: "See which address a link would confirm, without spending it",
})
  .input(byToken)
  .output(addressee)
  .handler(({ input, context }) => linkedChange(context, input.token));

export const confirmAddressChange = procedure({
  access: "anyone",
  route: "POST /address-changes/{token}",
  summary: "Move an account to its new address",
  audit: "address.changed",
})
  .input(byToken)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockAccount(context, (await linkedChange(context, input.token)).id);
    // Read again under the lock: another change may have taken its place.
    const { id, email } = await linkedChange(context, input.token);
    await spendLink(context, ADDRESS_LINK, input.token);
    context.about({ actorId: id });
    if (await context.db.$count(users, eq(users.email, email))) throw conflict(ADDRESS_TAKEN);
    await context.db.update(users).set({ email, emailVerified: true, pendingEmail: null }).where(eq(users.id, id));
    await retireLinks(context, id, "address_changed");
    await publish(context, "addressChanged", { userId: id, email });
    return DONE;
  });

export const cancelAddressChange = procedure({
  access: ACCOUNT_KINDS,
  route: "DELETE /account/pending-email",
  summary: "Keep one's present address",
})
  .output(done)
  .handler(async ({ context: { db, actor } }) => {
    await db.update(users).set({ pendingEmail: null }).where(eq(users.id, actor.id));
    return DONE;
  });
