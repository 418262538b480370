import type { AccountKind } from "./roles";

/** `features/accounts/permission-rules.ts` says what each means, and what it brings along. */
export const PERMISSIONS = [
  ...["people.read", "people.edit", "people.accounts", "people.export", "people.import"],
  ...["notes.write", "notes.coaching", "tasks.use", "messages.send"],
  ...["admissions.read", "admissions.review", "admissions.decide", "admissions.setup"],
  ...["cohorts.teach", "cohorts.read", "cohorts.grade", "seats.manage", "cohorts.manage"],
  ...["hiring.read", "hiring.manage", "hiring.documents", "partners.manage", "partners.logins"],
  ...["payments.read", "payments.manage", "payments.setup", "reports.read", "reports.school", "funders.manage"],
  ...["inbox.manage", "website.manage", "school.manage", "staff.manage", "keys.manage", "privacy.manage"],
  ...["system.manage", "mailbox.read", "answers.grant"],
] as const;

export type Permission = (typeof PERMISSIONS)[number];

/** An empty list does not limit. With both, a cohort has to be at one of the campuses and of one of the programmes. */
export interface Limits {
  campusIds: string[];
  /** The programmes' codes. */
  courses: string[];
}

/** Only staff have any. */
export interface Rights {
  permissions: readonly Permission[];
  limits?: Limits | undefined;
}

export function may({ permissions }: Pick<Rights, "permissions">, ...anyOf: Permission[]): boolean {
  return anyOf.some((permission) => permissions.includes(permission));
}

/** Any one of these lets a caller in, to a procedure or a page. */
export type Admitted = readonly (Permission | AccountKind)[];

export function letsIn(admitted: Admitted, kind: AccountKind, { permissions }: Rights): boolean {
  return admitted.some((name) => name === kind || permissions.some((permission) => permission === name));
}

/** Nobody has a campus before they have a seat. Until then, those who work with applicants share them. */
export function hasApplicants(rights: Rights): boolean {
  return !rights.limits?.campusIds.length || may(rights, "admissions.read", "admissions.review", "payments.manage");
}
