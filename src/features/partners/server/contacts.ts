import { isDeepStrictEqual } from "node:util";
import { and, eq, type SQL, sql } from "drizzle-orm";
import { organizations, users } from "~/features/accounts/server/tables";
import type { Contact } from "~/features/partners/schemas";
import { byContact, contactInput } from "~/features/partners/schemas";
import { byId, DONE, done } from "~/platform/fields";
import { fullName } from "~/platform/names";
import type { TransactionScope } from "~/platform/server/context";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { conflict, found } from "~/platform/server/errors";
import { refuseIfHeld } from "~/platform/server/holds";
import { procedure } from "~/platform/server/procedure";
import { fold } from "~/platform/sheet-values";
import { contacts } from "./tables";

/** A contact who has been given a login is shown as that. */
export const withoutLogin: SQL = sql`not exists (select from ${users} login
  where login.email = ${contacts}.email and login.organization_id = ${contacts}.organization_id)`;

/** Changes to partners and their contacts, one at a time, so that none is added twice. */
export function lockPartners(scope: TransactionScope): Promise<void> {
  return lockForEdit(scope, "partners");
}

export function isSameContact(one: Omit<Contact, "id" | "title" | "phone">, other: typeof one): boolean {
  return one.email && other.email ? one.email === other.email : fold(fullName(one)) === fold(fullName(other));
}

export const saveContact = procedure({
  access: ["partners.manage"],
  route: "POST /organizations/{id}/contacts",
  summary: "Add or change a contact who has no login. Nobody is mailed",
  audit: "contact.saved",
})
  .input(contactInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { db, now } = context;
    await lockPartners(context);
    const { id: organizationId } = found(await db.select().from(organizations).where(eq(organizations.id, input.id)));
    const all = await db.select().from(contacts).where(eq(contacts.organizationId, organizationId));
    const stored = input.contactId ? found(all.filter(({ id }) => id === input.contactId)) : undefined;
    const { first, last, email = null, title, phone = null } = mergeEdit(input, stored);
    const row = { first, last, email, title: title || null, phone };
    if (stored?.email && !isDeepStrictEqual({ ...stored, ...row }, stored))
      await refuseIfHeld(context, { email: stored.email });
    const logins = email
      ? await db.$count(users, and(eq(users.email, email), eq(users.organizationId, organizationId)))
      : 0;
    if (logins > 0 || all.some((other) => other !== stored && isSameContact(other, row)))
      throw conflict("They are among the contacts already.", email ? "email" : "first");
    const write = stored
      ? db.update(contacts).set(row).where(eq(contacts.id, stored.id))
      : db.insert(contacts).values({ ...row, organizationId, createdAt: now });
    const { id } = found(await write.returning());
    context.about({ targetId: id });
    return { id };
  });

export const deleteContact = procedure({
  access: ["partners.manage"],
  route: "DELETE /contacts/{contactId}",
  summary: "Delete a contact who has no login",
  audit: "contact.deleted",
})
  .input(byContact)
  .output(done)
  .handler(async ({ input, context }) => {
    await lockPartners(context);
    const { id, email } = found(await context.db.delete(contacts).where(eq(contacts.id, input.contactId)).returning());
    if (email) await refuseIfHeld(context, { email });
    context.about({ targetId: id });
    return DONE;
  });
