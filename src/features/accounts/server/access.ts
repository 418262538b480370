import { and, eq, inArray, isNotNull, or, type SQL, sql } from "drizzle-orm";
import { BUILT_IN_ROLES, covers } from "~/features/accounts/staff-roles";
import type { Permission } from "~/platform/permissions";
import { may } from "~/platform/permissions";
import { STAFF } from "~/platform/roles";
import type { Actor } from "~/platform/server/context";
import { studentWithin } from "./reach";
import type { teamInvitations } from "./tables";
import { customRoles, selfIdentificationGrants, users } from "./tables";

/** Accounts, or invitations. */
export type Members = typeof users | typeof teamInvitations;

/** The school's staff for staff, or everybody at a partner's organization. */
export function teamOf({ role, organizationId }: Actor, table: Members = users): SQL {
  if (role === "staff") return inArray(table.role, STAFF);
  return organizationId ? eq(table.organizationId, organizationId) : sql`false`;
}

/** Whoever could open a colleague's invitation, or close their account, must hold all that the colleague does. */
function noMoreEntitledThan(actor: Actor): SQL {
  const builtIn = BUILT_IN_ROLES.flatMap(({ code, permissions }) => (covers(actor, permissions) ? code : []));
  const custom = sql`select own.id::text from ${customRoles} own where own.permissions <@ ${sql.param(actor.permissions)}::text[]`;
  const ungranted = sql`not exists (select from ${selfIdentificationGrants} given where given.user_id = ${users}.id and given.revoked_at is null)`;
  return sql`(${users.roleCodes} <@ (${sql.param(builtIn)}::text[] || array(${custom})) and ${may(actor, "answers.grant") ? sql`true` : ungranted})`;
}

function managedByStaff(actor: Actor, table: Members, overStudents: Permission): SQL | undefined {
  const partners = may(actor, "partners.logins") ? isNotNull(table.organizationId) : undefined;
  if (table !== users) return partners;
  return or(
    partners,
    may(actor, "staff.manage") ? and(inArray(users.role, STAFF), noMoreEntitledThan(actor)) : undefined,
    may(actor, overStudents) ? and(eq(users.role, "student"), studentWithin(actor, users.id)) : undefined,
  );
}

/** Whose accounts an actor may invite again, deactivate and restore. Only inviting a student takes less than the rest. */
export function managedUsers(actor: Actor, table: Members = users, overStudents: Permission = "people.accounts"): SQL {
  if (actor.role === "staff") return managedByStaff(actor, table, overStudents) ?? sql`false`;
  return actor.role === "employer" && actor.organizationApproved ? teamOf(actor, table) : sql`false`;
}

export function visibleUsers(actor: Actor): SQL | undefined {
  return or(
    eq(users.id, actor.id),
    teamOf(actor),
    managedUsers(actor),
    may(actor, "hiring.read") ? isNotNull(users.organizationId) : undefined,
  );
}
