import { eq, inArray, or, type SQL, sql } from "drizzle-orm";
import type { Actor } from "~/platform/server/context";
import { users } from "./tables";

/** The school's staff for an admin, or everybody at a partner's organization. */
export function teamOf({ role, organizationId }: Actor): SQL {
  if (role === "admin") return inArray(users.role, ["admin", "instructor"]);
  return organizationId ? eq(users.organizationId, organizationId) : sql`false`;
}

/** Whose accounts an actor may invite again, deactivate and restore. */
export function managedUsers(actor: Actor): SQL {
  if (actor.role === "admin") return sql`true`;
  return actor.role === "employer" && actor.organizationApproved ? teamOf(actor) : sql`false`;
}

export function visibleUsers(actor: Actor): SQL | undefined {
  return or(eq(users.id, actor.id), teamOf(actor), managedUsers(actor));
}
