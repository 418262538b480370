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

/** Follows `next` only to a path of this site. */
export function pageAfterSignIn(role: Role, asked: string | null): string {
  const { prefix } = speech();
  const next = asked?.startsWith(`${prefix}/`) ? asked.slice(prefix.length) : asked;
  return next && /^\/[\w-]+(\/[\w-]*)*(\?[!-~]*)?$/.test(next) ? next : LANDING_PAGES[role];
}
