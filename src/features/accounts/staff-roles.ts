import { type Limits, PERMISSIONS, type Permission, type Rights } from "~/platform/permissions";
import type { Role } from "~/platform/roles";
import { PERMISSION_RULES, withBrought } from "./permission-rules";

export interface StaffRole {
  /** A built-in role's name, or the id of one of the school's own. */
  code: string;
  name: string;
  description: string;
  permissions: Permission[];
  builtIn: boolean;
}

function builtIn(name: string, description: string, permissions: readonly Permission[]): StaffRole {
  return { code: name.toLowerCase(), name, description, permissions: withBrought(permissions), builtIn: true };
}

const AT_A_DESK: Permission[] = ["notes.write", "tasks.use", "messages.send"];

/** In code rather than in the database, so that a release can give them the permissions of its new features. @english */
export const BUILT_IN_ROLES: StaffRole[] = [
  builtIn("Admin", "Runs the whole school.", PERMISSIONS),
  builtIn("Admissions", "Decides on applicants, gives seats and answers the inbox.", [
    ...AT_A_DESK,
    ...(["people.edit", "people.export", "admissions.setup", "seats.manage", "inbox.manage", "reports.read"] as const),
  ]),
  builtIn("Coach", "Looks after students, from the first day to a job.", [
    ...AT_A_DESK,
    ...(["people.edit", "notes.coaching", "seats.manage", "hiring.manage", "reports.read"] as const),
  ]),
  builtIn("Instructor", "Has the roster, grades and events of their own cohorts.", ["cohorts.teach", "tasks.use"]),
  builtIn("Finance", "Keeps the books. Sees no grades or applications.", [...AT_A_DESK, "payments.setup"]),
  builtIn("Partnerships", "Works with companies and universities, and places graduates.", [
    ...AT_A_DESK,
    ...(["cohorts.read", "hiring.manage", "partners.logins", "reports.read"] as const),
  ]),
  builtIn("Viewer", "Reads records and reports, without payments. Changes nothing.", [
    "admissions.read",
    "cohorts.read",
    "hiring.read",
    "reports.school",
  ]),
];

export interface Appointment extends Limits {
  roleCodes: string[];
}

export function isLimited({ campusIds, courses }: Limits): boolean {
  return campusIds.length + courses.length > 0;
}

/** `custom` holds the permissions of those of their roles that the school made. */
export function rightsOf({ roleCodes, campusIds, courses }: Appointment, custom: string[]): Rights {
  const builtIns = BUILT_IN_ROLES.flatMap(({ code, permissions }) => (roleCodes.includes(code) ? permissions : []));
  const permissions = withBrought([...builtIns, ...custom]);
  if (!isLimited({ campusIds, courses })) return { permissions };
  return {
    permissions: permissions.filter((permission) => !PERMISSION_RULES[permission].wholeSchool),
    limits: { campusIds, courses },
  };
}

/** Nobody can grant what they do not hold. */
export function covers(own: Pick<Rights, "permissions">, wanted: readonly Permission[]): boolean {
  return wanted.every((permission) => own.permissions.includes(permission));
}

export function roleFrom(roleCodes: string[]): Role {
  if (roleCodes.includes("admin")) return "admin";
  return roleCodes.join() === "instructor" ? "instructor" : "staff";
}

export const NOT_YOURS_TO_GRANT = "You can give only permissions that you hold yourself.";
