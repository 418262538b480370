import type { Role } from "~/platform/roles";

export const LANDING_PAGES: Record<Role, string> = {
  admin: "/admin_command_center",
  employer: "/command_center",
  hr: "/Hiring_Requirements",
  university: "/Student_Progress",
  student: "/student_command_center",
  instructor: "/",
};

/** Follows `next` only to a path of this site. */
export function pageAfterSignIn(role: Role, next: string | null): string {
  return next && /^\/[\w-][\w/?=&-]*$/.test(next) ? next : LANDING_PAGES[role];
}

/** For mail: asks for a sign-in if need be, then opens the page. */
export function signInLink(publicUrl: string, path: string): string {
  return `${publicUrl}/login?next=${encodeURIComponent(path)}`;
}
