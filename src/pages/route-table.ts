import { matchRoutes } from "react-router";
import type { Role } from "~/platform/roles";

export interface Page {
  path: string;
  file: string;
  /** Who may open it, inside the signed-in shell. Without roles it is public. */
  roles?: Role[];
  /** Others get the 404 page instead of a redirect. */
  secret?: true;
}

function only(roles: Role[], pages: Record<string, string>): Page[] {
  return Object.entries(pages).map(([path, file]) => ({ path, file, roles }));
}

const PUBLIC_PAGES: Record<string, string> = {
  "/": "public/home.tsx",
  "/privacy-policy": "public/privacy-policy.tsx",
  "/Privacy_Policy": "public/privacy-policy.tsx",
  "/future-cohorts": "public/apply.tsx",
  "/confirm/:token": "public/confirm-application.tsx",
  "/exam-start": "public/exam-start.tsx",
  "/bc-exam-start": "public/exam-start.tsx",
  "/bc-exam": "public/exam.tsx",
  "/cyber-pt1": "public/exam.tsx",
  "/exam-complete": "public/exam-complete.tsx",
  "/assessment/:token": "public/resume-exam.tsx",
  "/book/:token": "public/book.tsx",
  "/login": "account/login.tsx",
  "/logout": "account/logout.ts",
  "/setup/:token": "account/setup.tsx",
  "/invitation/:token": "account/invitation.tsx",
  "*": "public/not-found.tsx",
};

/** Every page. The router, the guard, the log and the tests all read this. Paths match in any letter case. */
export const PAGES: Page[] = [
  ...Object.entries(PUBLIC_PAGES).map(([path, file]) => ({ path, file })),
  ...only(["admin"], {
    "/admin_command_center": "admin/dashboard.tsx",
    "/admin_view_candidates": "admin/candidates.tsx",
    "/admin/candidates/:id": "admin/candidate.tsx",
    "/admin/cohorts": "admin/cohorts.tsx",
    "/admin/interviews": "account/interviews.tsx",
    "/admin/mailbox": "admin/mailbox.tsx",
    "/view_partners": "admin/partners.tsx",
    "/add_partner": "admin/add-partner.tsx",
  }),
  ...only(["employer"], {
    "/command_center": "employer/dashboard.tsx",
    "/corporate_info": "employer/welcome.tsx",
    "/View_Candidates": "employer/candidates.tsx",
    "/Saved_Candidates": "employer/candidates.tsx",
    "/candidate_profile": "employer/profile.tsx",
    "/Hire_Candidates_Now": "employer/hire.tsx",
    "/feedback": "employer/feedback.tsx",
  }),
  ...only(["employer", "hr"], {
    "/Hiring_Requirements": "employer/requirements.tsx",
    "/scheduledinterviews": "account/interviews.tsx",
  }),
  ...only(["hr"], { "/hr_command_center": "employer/hr-dashboard.tsx" }),
  ...only(["student"], {
    "/student_command_center": "student/dashboard.tsx",
    "/student_scheduled_interviews": "account/interviews.tsx",
  }),
  ...only(["university"], { "/Student_Progress": "university/students.tsx" }),
  { path: "/interview/:id", file: "account/interview.tsx", roles: ["employer", "hr", "student"], secret: true },
];

export function findPage(pathname: string): Page | undefined {
  return matchRoutes(PAGES, pathname)?.[0]?.route;
}

/** For a module that serves several paths. */
export function pathOf(request: Request): string | undefined {
  return findPage(new URL(request.url).pathname)?.path;
}
