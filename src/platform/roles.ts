import { msg } from "~/platform/macros";
import { worded } from "./words";

/** The API's `role`. Staff are "admin" with that staff role, "instructor" with that one alone, and else "staff". */
export const ROLES = ["admin", "employer", "hr", "university", "student", "instructor", "staff"] as const;

export type Role = (typeof ROLES)[number];

export const ROLE_LABELS: Record<Role, string> = worded({
  admin: msg`Admin`,
  employer: msg`Corporate`,
  hr: "HR",
  university: msg`University`,
  student: msg`Student`,
  instructor: msg`Instructor`,
  staff: msg`Staff`,
});

export const STAFF: Role[] = ["admin", "instructor", "staff"];

/** All that a rule may ask of a role. What a member of staff may do follows from their permissions. */
export const ACCOUNT_KINDS = ["staff", "employer", "hr", "university", "student"] as const;

export type AccountKind = (typeof ACCOUNT_KINDS)[number];

export function kindOf(role: Role): AccountKind {
  return role === "admin" || role === "instructor" ? "staff" : role;
}

export const isStaff = (role: Role): boolean => STAFF.includes(role);
