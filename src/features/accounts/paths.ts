import type { Role } from "~/platform/roles";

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

/** For mail: asks for a sign-in if need be, then opens the page. */
export function signInLink(publicUrl: string, path?: string): string {
  return `${publicUrl}/login${path ? `?next=${encodeURIComponent(path)}` : ""}`;
}

/** Registered with the school's provider, so it has to stay. */
export const PROVIDER_RETURN = "/login/return";

/** The staff's page of a company or university. */
export const organizationPath = (id: string): string => `/admin/partners/${id}`;
