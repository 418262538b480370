import type { Role } from "~/platform/roles";
import { speech } from "~/platform/speech";

export const LANDING_PAGES: Record<Role, string> = {
  admin: "/admin_command_center",
  employer: "/command_center",
  hr: "/Hiring_Requirements",
  university: "/Student_Progress",
  student: "/student_command_center",
  instructor: "/today",
  staff: "/admin_command_center",
};

export const TWO_STEP_PAGE = "/account/two-step";

export const WAITING_PAGES = { approval: "/awaiting_approval", twoStep: TWO_STEP_PAGE } as const;

const COMPANY_ACCOUNT = { view: "/manage_account", edit: "/edit_manage_account" };

const STAFF_ACCOUNT = { view: "/account", edit: "/account/edit" };

export const ACCOUNT_PAGES: Record<Role, { view: string; edit: string }> = {
  admin: STAFF_ACCOUNT,
  instructor: STAFF_ACCOUNT,
  staff: STAFF_ACCOUNT,
  employer: COMPANY_ACCOUNT,
  hr: COMPANY_ACCOUNT,
  university: { view: "/Manage_Account_Univ", edit: "/Edit_Manage_Account_Univ" },
  student: { view: "/student_manage_account", edit: "/student_manage_account/edit" },
};

/** Follows `next` only to a path of this site. */
export function pageAfterSignIn(role: Role, asked: string | null): string {
  const { prefix } = speech();
  const next = asked?.startsWith(`${prefix}/`) ? asked.slice(prefix.length) : asked;
  return next && /^\/[\w-]+(\/[\w-]*)*(\?[!-~]*)?$/.test(next) ? next : LANDING_PAGES[role];
}

/** For mail: asks for a sign-in if need be, then opens the page. */
export function signInLink(publicUrl: string, path?: string): string {
  return `${publicUrl}/login${path ? `?next=${encodeURIComponent(path)}` : ""}`;
}

/** Registered with the school's provider, so it has to stay. */
export const PROVIDER_RETURN = "/login/return";

/** The staff's page of a company or university. */
export const organizationPath = (id: string): string => `/admin/partners/${id}`;
