import { and, eq, inArray, sql } from "drizzle-orm";
import { PERMISSION_RULES, withBrought } from "~/features/accounts/permission-rules";
import { staffRole, staffRoleInput } from "~/features/accounts/role-schemas";
import type { StaffRole } from "~/features/accounts/staff-roles";
import { BUILT_IN_ROLES, covers, NOT_YOURS_TO_GRANT } from "~/features/accounts/staff-roles";
import { byId, DONE, done } from "~/platform/fields";
import { listOf } from "~/platform/lists";
import { STAFF } from "~/platform/roles";
import type { ActorTransaction, Scope } from "~/platform/server/context";
import { mergeEdit } from "~/platform/server/edits";
import { conflict, forbidden, found, invalid } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { lockStaffing } from "./deactivation";
import { renewInvitations } from "./invitations";
import { customRoles, users } from "./tables";
import { isActive } from "./users";

export async function readRoles({ db }: Scope): Promise<StaffRole[]> {
  const own = await db.select().from(customRoles).orderBy(customRoles.name);
  return [
    ...BUILT_IN_ROLES,
    ...own.map(({ id, ...role }) => ({
      ...role,
      code: id,
      permissions: withBrought(role.permissions),
      builtIn: false,
    })),
  ];
}

export const listRoles = procedure({
  access: ["staff.manage"],
  route: "GET /roles",
  summary: "List the built-in staff roles and the school's own",
})
  .output(listOf(staffRole))
  .handler(async ({ context }) => {
    const staff = await context.db
      .select()
      .from(users)
      .where(and(inArray(users.role, STAFF), isActive));
    const items = (await readRoles(context)).map((role) => ({
      ...role,
      holders: staff.filter(({ roleCodes }) => roleCodes.includes(role.code)).length,
      grantable: covers(context.actor, role.permissions),
    }));
    return { items, total: items.length };
  });

/** Changing a role changes what its holders may do, so it takes all that it has. */
async function lockOwnRole(scope: ActorTransaction, id: string): Promise<StaffRole> {
  const role = found((await readRoles(scope)).filter(({ code }) => code === id));
  if (!covers(scope.actor, role.permissions)) throw forbidden("This role has permissions that you do not hold.");
  return role;
}

export const saveRole = procedure({
  access: ["staff.manage"],
  sessionOnly: true,
  route: "POST /roles",
  summary: "Add or change one of the school's own roles, which counts at once for those who hold it",
  audit: "role.saved",
})
  .input(staffRoleInput)
  .output(byId)
  .handler(async ({ input, context }) => {
    const { db } = context;
    await lockStaffing(context);
    const stored = input.id ? await lockOwnRole(context, input.id) : undefined;
    const edit = mergeEdit({ ...input, permissions: withBrought(input.permissions) }, stored);
    const { name, description = "", permissions } = edit;
    if (permissions.some((permission) => PERMISSION_RULES[permission].adminOnly))
      throw invalid("permissions", "Only an Admin reads the mailbox, or says who may read self-identification.");
    if (!covers(context.actor, permissions)) throw forbidden(NOT_YOURS_TO_GRANT, "permissions");
    if (
      (await readRoles(context)).some(
        (role) => role.code !== input.id && role.name.toLowerCase() === name.toLowerCase(),
      )
    )
      throw conflict("Another role has this name.", "name");
    const row = { name, description, permissions };
    const write = input.id
      ? db.update(customRoles).set(row).where(eq(customRoles.id, input.id))
      : db.insert(customRoles).values(row);
    const { id } = found(await write.returning());
    context.about({ targetId: id });
    if (stored && !covers(stored, permissions)) await renewInvitations(context, sql`${id} = any(${users.roleCodes})`);
    await publish(context, "rightsChanged", { by: context.actor });
    return { id };
  });

export const deleteRole = procedure({
  access: ["staff.manage"],
  sessionOnly: true,
  route: "DELETE /roles/{id}",
  summary: "Delete one of the school's own roles, which nobody with an open account holds",
  audit: "role.deleted",
})
  .input(byId)
  .output(done)
  .handler(async ({ input: { id }, context }) => {
    const { db } = context;
    await lockStaffing(context);
    await lockOwnRole(context, id);
    const holdsIt = sql`${id} = any(${users.roleCodes})`;
    if (await db.$count(users, and(holdsIt, isActive)))
      throw conflict("Somebody still has this role. Give them another first.");
    await db
      .update(users)
      .set({ roleCodes: sql`array_remove(${users.roleCodes}, ${id})` })
      .where(holdsIt);
    await db.delete(customRoles).where(eq(customRoles.id, id));
    context.about({ targetId: id });
    return DONE;
  });
