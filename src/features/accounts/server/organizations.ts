import { and, eq, getTableColumns, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { approvalInput } from "~/features/accounts/schemas";
import { type Organization, organization, waitingOrganization } from "~/features/accounts/views";
import { DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import type { Role } from "~/platform/roles";
import type { Scope } from "~/platform/server/context";
import { conflict, found } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { deactivate } from "./deactivation";
import { mailVerdict } from "./mail";
import { organizations, users } from "./tables";
import { isActive } from "./users";

export function organizationKindOf(role: Role): Organization["kind"] {
  return role === "university" ? "university" : "company";
}

/** Declining deactivates an organization's users, so reactivating one brings it back for a decision. */
export const awaitsApproval: SQL = sql`(${isNull(organizations.approvedAt)} and exists (select from ${users} where ${and(eq(users.organizationId, organizations.id), isActive)}))`;

export const listOrganizations = procedure({
  access: ["people.read"],
  route: "GET /organizations",
  summary: "List every approved company and university",
})
  .output(listOf(organization))
  .handler(async ({ context: { db } }) => {
    const first = db
      .select({ email: users.email })
      .from(users)
      .where(eq(users.organizationId, organizations.id))
      .orderBy(users.createdAt)
      .limit(1);
    const items = await db
      .select({ ...getTableColumns(organizations), firstContact: sql<string | null>`${first}` })
      .from(organizations)
      .where(isNotNull(organizations.approvedAt))
      .orderBy(organizations.name);
    return { items, total: items.length };
  });

export const listWaitingOrganizations = procedure({
  access: ["partners.logins"],
  route: "GET /waiting-organizations",
  summary: "List the organizations that wait for approval, oldest first",
})
  .output(listOf(waitingOrganization))
  .handler(async ({ context: { db } }) => {
    const items = await db
      .selectDistinctOn([organizations.createdAt, organizations.id], {
        ...getTableColumns(organizations),
        applicant: users,
        hasNamesake: sql<boolean>`exists (select from ${organizations} other where other.approved_at is not null and search_text(other.name) = search_text(${organizations.name}))`,
      })
      .from(organizations)
      .innerJoin(users, and(eq(users.organizationId, organizations.id), isActive))
      .where(isNull(organizations.approvedAt))
      .orderBy(organizations.createdAt, organizations.id, users.createdAt);
    return { items, total: items.length };
  });

export const decideOnOrganization = procedure({
  access: ["partners.logins"],
  route: "PUT /organizations/{id}/approval",
  summary: "Approve a registered organization, or decline it and close its accounts",
  audit: "organization.decided",
})
  .input(approvalInput)
  .output(done)
  .handler(async ({ input: { id, approved }, context }) => {
    const { db, now } = context;
    const { name, approvedAt } = found(
      await db.select().from(organizations).where(eq(organizations.id, id)).for("no key update"),
    );
    context.about({ targetId: id });
    if (approvedAt && approved) return DONE;
    if (approvedAt) throw conflict("This organization has already been approved. Deactivate its users instead.");
    const members = await db
      .select()
      .from(users)
      .where(and(eq(users.organizationId, id), isActive));
    if (approved && members.length === 0) throw conflict("This organization was declined. Reactivate its user first.");
    if (approved) await db.update(organizations).set({ approvedAt: now }).where(eq(organizations.id, id));
    for (const member of members) {
      if (!approved) await deactivate(context, member.id, "admin");
      await mailVerdict(context, member, name, approved);
    }
    return DONE;
  });

export async function setPartnersOwner({ db }: Scope, which: SQL, ownerId: string | null): Promise<void> {
  await db.update(organizations).set({ ownerId }).where(which);
}
