import { randomUUID } from "node:crypto";
import { and, eq, isNotNull, ne } from "drizzle-orm";
import { holdOffLeavings } from "~/features/accounts/server/deactivation";
import type { OrganizationRow } from "~/features/accounts/server/organization-writes";
import {
  addOrganizations,
  editOrganizations,
  removeOrganization,
} from "~/features/accounts/server/organization-writes";
import { organizations, users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { chooseColleague } from "~/features/desk/server/access";
import { postings, shortlists } from "~/features/openings/server/tables";
import { nameKey } from "~/features/partners/names";
import { organizationEdit, organizationInput } from "~/features/partners/schemas";
import { byId, DONE, done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { emptiedOrKept, mergeEdit } from "~/platform/server/edits";
import { conflict, found } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { lockPartners } from "./contacts";

async function checkNameIsFree(
  { db }: Scope,
  { id, kind, name }: Pick<OrganizationRow, "id" | "kind" | "name">,
): Promise<void> {
  const others = await db
    .select()
    .from(organizations)
    .where(and(eq(organizations.kind, kind), ne(organizations.id, id), isNotNull(organizations.approvedAt)));
  const namesake = others.find((other) => [other.name, ...other.otherNames].map(nameKey).includes(nameKey(name)));
  if (namesake) throw conflict(`A partner of this name is on record already: ${namesake.name}.`, "name");
}

async function checkIdIsFree({ db }: Scope, id: string, externalId: string | null | undefined): Promise<void> {
  const [other] = await db
    .select()
    .from(organizations)
    .where(and(eq(organizations.externalId, externalId ?? ""), ne(organizations.id, id)));
  if (other) throw conflict(`${other.name} has this outside id.`, "externalId");
}

export const addOrganization = procedure({
  access: ["partners.manage"],
  route: "POST /organizations",
  summary: "Add a company or university. Nobody there needs a login",
  audit: "organization.added",
})
  .input(organizationInput)
  .output(byId)
  .handler(async ({ input: { kind, name, website = null, ownerId = null, externalId, namesake }, context }) => {
    await holdOffLeavings(context);
    await lockPartners(context);
    const id = randomUUID();
    if (!namesake) await checkNameIsFree(context, { id, kind, name });
    if (ownerId) await chooseColleague(context, ownerId, { organizationId: id }, "ownerId");
    await checkIdIsFree(context, id, externalId);
    await addOrganizations(context, [{ id, kind, name, website, ownerId, externalId: externalId || null }]);
    context.about({ targetId: id });
    return { id };
  });

export const editOrganization = procedure({
  access: ["partners.manage"],
  route: "PUT /organizations/{id}",
  summary: "Change a company's or university's name, website, owner and outside id",
  audit: "organization.edited",
})
  .input(organizationEdit)
  .output(done)
  .handler(async ({ input, context }) => {
    await holdOffLeavings(context);
    await lockPartners(context);
    const stored = found(
      await context.db.select().from(organizations).where(eq(organizations.id, input.id)).for("no key update"),
    );
    const sent = { ...input, ...emptiedOrKept(input, input, "externalId") };
    const {
      id,
      name,
      website = null,
      ownerId = null,
      externalId,
    } = mergeEdit(sent, stored, { externalId: "outside id" });
    await checkIdIsFree(context, id, externalId);
    if (nameKey(name) !== nameKey(stored.name)) await checkNameIsFree(context, { ...stored, name });
    if (ownerId) await chooseColleague(context, ownerId, { organizationId: id }, "ownerId");
    await editOrganizations(context, [
      { id, name, website, ownerId, externalId: externalId === "" ? null : externalId },
    ]);
    context.about({ targetId: id });
    return DONE;
  });

export const deleteOrganization = procedure({
  access: ["partners.manage"],
  route: "DELETE /organizations/{id}",
  summary: "Delete a company or university that has never had a login or a student, with its contacts, notes and tasks",
  audit: "organization.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    await lockPartners(context);
    found(await context.db.select().from(organizations).where(eq(organizations.id, id)).for("update"));
    if (!(await isUnused(context, id)))
      throw conflict("It has logins, students, jobs or shortlists. If it is a twin, merge it instead.");
    await removeOrganization(context, id);
    context.about({ targetId: id });
    return DONE;
  });

/** Interviews, offers and requirements all come of a login. Staff post jobs and send shortlists without one. */
export async function isUnused({ db }: Scope, id: string): Promise<boolean> {
  return (
    (await db.$count(users, eq(users.organizationId, id))) +
      (await db.$count(postings, eq(postings.organizationId, id))) +
      (await db.$count(shortlists, eq(shortlists.organizationId, id))) +
      (await db.$count(candidates, eq(candidates.universityId, id))) ===
    0
  );
}
