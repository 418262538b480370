import { and, eq, inArray } from "drizzle-orm";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRows, updateRows } from "~/platform/server/database/bulk";
import { publish } from "~/platform/server/events";
import { organizations, teamInvitations } from "./tables";
import { withdrawTeamInvitation } from "./team-invitations";

declare module "~/platform/server/events" {
  interface Events {
    /** Its row is about to go, and is locked. A handler removes what hangs on it. */
    organizationDeleting: { organizationId: string };
  }
}

export type OrganizationRow = typeof organizations.$inferSelect;

/** What the school enters itself is approved. */
export async function addOrganizations(
  scope: Scope,
  rows: (Pick<OrganizationRow, "id" | "kind" | "name" | "website" | "ownerId"> &
    Partial<Pick<OrganizationRow, "externalId">>)[],
): Promise<void> {
  await insertRows(
    scope.db,
    organizations,
    rows.map((row) => ({ ...row, approvedAt: scope.now, createdAt: scope.now })),
  );
}

export async function editOrganizations(
  scope: Scope,
  rows: (Pick<OrganizationRow, "id"> &
    Partial<Pick<OrganizationRow, "name" | "website" | "ownerId" | "otherNames" | "externalId">>)[],
): Promise<void> {
  await updateRows(scope.db, organizations, ["id"], rows);
}

/** Of two invitations to one address, that of the organization that stays is kept. */
export async function dropTwinInvitations(scope: Scope, keptId: string, otherId: string): Promise<void> {
  const { email, organizationId } = teamInvitations;
  const invited = scope.db.select({ email }).from(teamInvitations).where(eq(organizationId, keptId));
  const twins = await scope.db
    .select()
    .from(teamInvitations)
    .where(and(eq(organizationId, otherId), inArray(email, invited)));
  for (const { id } of twins) await withdrawTeamInvitation(scope, id);
}

export async function removeOrganization(scope: TransactionScope, organizationId: string): Promise<void> {
  await publish(scope, "organizationDeleting", { organizationId });
  await scope.db.delete(organizations).where(eq(organizations.id, organizationId));
}
