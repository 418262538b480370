import { eq, inArray, or, type SQL, sql } from "drizzle-orm";
import type { Actor } from "~/platform/server/context";
import type { teamInvitations } from "./tables";
import { users } from "./tables";

/** Accounts, or invitations. */
export type Members = typeof users | typeof teamInvitations;

/** The school's staff for an admin, or everybody at a partner's organization. */
export function teamOf({ role, organizationId }: Actor, table: Members = users): SQL {
  if (role === "admin") return inArray(table.role, ["admin", "instructor"]);
  return organizationId ? eq(table.organizationId, organizationId) : sql`false`;
}

/** Whose accounts an actor may invite again, deactivate and restore. */
export function managedUsers(actor: Actor, table: Members = users): SQL {
  if (actor.role === "admin") return sql`true`;
  return actor.role === "employer" && actor.organizationApproved ? teamOf(actor, table) : sql`false`;
}

export function visibleUsers(actor: Actor): SQL | undefined {
  return or(eq(users.id, actor.id), teamOf(actor), managedUsers(actor));
}
