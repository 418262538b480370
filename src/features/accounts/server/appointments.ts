// Which roles somebody has, and where.
import { and, eq, inArray } from "drizzle-orm";
import type * as z from "zod";
import { type appointment, appointmentInput, colleague } from "~/features/accounts/role-schemas";
import type { Appointment } from "~/features/accounts/staff-roles";
import { covers, NOT_YOURS_TO_GRANT, roleFrom } from "~/features/accounts/staff-roles";
import { campuses, programmes } from "~/features/school/server/tables";
import { DONE, done } from "~/platform/fields";
import { idsOf } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import type { Limits } from "~/platform/permissions";
import type { Role } from "~/platform/roles";
import { STAFF } from "~/platform/roles";
import type { ActorTransaction } from "~/platform/server/context";
import { mergeEdit } from "~/platform/server/edits";
import { forbidden, found, invalid } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { managedUsers } from "./access";
import { checkAdminRemains, lockStaffing } from "./deactivation";
import { renewInvitations } from "./invitations";
import { readRoles } from "./roles";
import { readStaff } from "./staff";
import { users } from "./tables";

/** What is stored of it. `kept` are limits that stay although their campus or programme has been deleted. */
export async function checkAppointment(
  scope: ActorTransaction,
  { roles, campusIds, courses }: z.output<typeof appointment>,
  kept?: Limits,
): Promise<Appointment & { role: Role }> {
  const { db, actor } = scope;
  await lockStaffing(scope);
  const chosen = (await readRoles(scope)).filter(({ code }) => roles.includes(code));
  if (chosen.length === 0) throw invalid("roles", "Please choose at least one role.");
  if (chosen.length < new Set(roles).size) throw invalid("roles", "One of these roles no longer exists.");
  if (!chosen.every(({ permissions }) => covers(actor, permissions))) throw forbidden(NOT_YOURS_TO_GRANT, "roles");
  const places = [...idsOf(await db.select().from(campuses)), ...(kept?.campusIds ?? [])];
  if (campusIds.some((id) => !places.includes(id))) throw invalid("campusIds", "There is no such campus.");
  const taught = [...(await db.select().from(programmes)).map(({ code }) => code), ...(kept?.courses ?? [])];
  if (courses.some((code) => !taught.includes(code))) throw invalid("courses", "There is no such program.");
  const roleCodes = chosen.map(({ code }) => code);
  return { role: roleFrom(roleCodes), roleCodes, campusIds: [...new Set(campusIds)], courses: [...new Set(courses)] };
}

export const setRoles = procedure({
  access: ["staff.manage"],
  sessionOnly: true,
  route: "PUT /users/{id}/roles",
  summary: "Give a member of staff their roles, and the campuses and programs that they are limited to",
  audit: "user.roles_set",
})
  .input(appointmentInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    await lockStaffing(context);
    const which = and(eq(users.id, input.id), inArray(users.role, STAFF), managedUsers(actor));
    const user = found(await db.select().from(users).where(which));
    context.about({ userId: user.id });
    const sorted = ({ roles, campusIds, courses }: Record<string, unknown>) =>
      Object.fromEntries(
        Object.entries({ roles, campusIds, courses }).flatMap(([name, list]) =>
          Array.isArray(list) ? [[name, list.toSorted()]] : [],
        ),
      );
    const edit = { ...input, ...sorted(input), was: input.was && sorted(input.was) };
    const stored = sorted({ ...user, roles: user.roleCodes });
    const wanted = mergeEdit(edit, stored, { campusIds: "campuses", courses: "programs" });
    const rightsNow = async () => (await readStaff(context, eq(users.id, user.id)))[0] ?? { permissions: [] };
    const before = await rightsNow();
    await db
      .update(users)
      .set(await checkAppointment(context, wanted, user))
      .where(which);
    if (!covers(before, (await rightsNow()).permissions)) await renewInvitations(context, eq(users.id, user.id));
    await checkAdminRemains(context);
    await publish(context, "rightsChanged", { by: context.actor });
    return DONE;
  });

export const listColleagues = procedure({
  access: ["people.read", "tasks.use"],
  route: "GET /colleagues",
  summary: "List the staff whose accounts are open, for choosing an owner or an assignee",
})
  .output(listOf(colleague))
  .handler(async ({ context }) => {
    const items = (await readStaff(context)).map((one) => ({ ...one, permissions: [...one.permissions] }));
    return { items, total: items.length };
  });
