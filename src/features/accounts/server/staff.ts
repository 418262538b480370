import { and, inArray, type SQL, sql } from "drizzle-orm";
import type { Appointment } from "~/features/accounts/staff-roles";
import { BUILT_IN_ROLES, rightsOf } from "~/features/accounts/staff-roles";
import { may, type Permission, type Rights } from "~/platform/permissions";
import { STAFF } from "~/platform/roles";
import type { Actor, Scope } from "~/platform/server/context";
import type { Envelope, Write } from "~/platform/server/mail/outbox";
import { queueEnglishMail } from "~/platform/server/mail/outbox";
import { holds, personWithin } from "./reach";
import { customRoles, users } from "./tables";
import type { User } from "./users";
import { hasJoined, isActive } from "./users";

const ownCustomRoles = sql`${customRoles} own where own.id::text = any(${users}.role_codes)`;

/** Select this with a user, and give it to `rightsFrom`. */
export const APPOINTMENT: Pick<typeof users, "roleCodes" | "campusIds" | "courses"> & { custom: SQL<string[]> } = {
  roleCodes: users.roleCodes,
  campusIds: users.campusIds,
  courses: users.courses,
  custom: sql`array(select unnest(own.permissions) from ${ownCustomRoles})`,
};

export function rightsFrom(appointment: Appointment & { custom: string[] }): Rights {
  return rightsOf(appointment, appointment.custom);
}

export const customRoleNames: SQL<string[]> = sql`array(select own.name from ${ownCustomRoles} order by 1)`;

export function roleNames(roleCodes: string[], custom: string[]): string[] {
  return [...BUILT_IN_ROLES.flatMap(({ code, name }) => (roleCodes.includes(code) ? name : [])), ...custom];
}

export type Colleague = Pick<User, "id" | "first" | "name" | "email"> &
  Rights & { hasJoined: boolean; teaches: boolean };

/** Those whose accounts are open, by name. */
export async function readStaff({ db }: Scope, among?: SQL): Promise<Colleague[]> {
  const { id, first, name, email } = users;
  const rows = await db
    .select({ id, first, name, email, hasJoined, appointment: APPOINTMENT })
    .from(users)
    .where(and(inArray(users.role, STAFF), isActive, among))
    .orderBy(name, id);
  return rows.map(({ appointment, ...user }) => ({
    ...user,
    ...rightsFrom(appointment),
    teaches: appointment.roleCodes.includes("instructor"),
  }));
}

/** Of these, the ones who can open a person's record. */
async function reaching(scope: Scope, staff: Colleague[], candidateId: string): Promise<Colleague[]> {
  const reach: Colleague[] = [];
  for (const colleague of staff)
    if (may(colleague, "people.read") && (await holds(scope, personWithin(colleague, candidateId))))
      reach.push(colleague);
  return reach;
}

/**
 * To those who can act on it. Somebody with a limit is told only of a person within it.
 * `about` names whom the mail tells of, so that erasing them erases it.
 * @english
 */
export async function mailStaff(
  scope: Scope,
  permission: Permission,
  about: Omit<Envelope, "to">,
  write: Write,
): Promise<void> {
  const holders = (await readStaff(scope, hasJoined)).filter((colleague) => may(colleague, permission));
  const limited = holders.filter(({ limits }) => limits);
  const concerned = about.candidateId ? await reaching(scope, limited, about.candidateId) : [];
  for (const { email } of [...holders.filter(({ limits }) => !limits), ...concerned])
    await queueEnglishMail(scope, { ...about, to: email }, write);
}

/** For work that is done in somebody's name while they are away. */
export function actorOf(colleague: Colleague): Actor {
  return {
    ...colleague,
    role: "staff",
    sessionId: "",
    organizationId: null,
    organizationApproved: true,
    candidateId: null,
    owesTwoStep: false,
  };
}
