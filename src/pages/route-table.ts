import type { Part } from "~/platform/parts";
import type { Admitted } from "~/platform/permissions";

// The build reads this file without the ~ alias, so it imports only types.

export interface Page {
  path: string;
  file: string;
  /** Who may open it, inside the signed-in shell. Without this it is public. */
  access?: Admitted;
  /** Menus, tabs and the search leave it out in a school that does without this. */
  part?: Part;
  /** Others get the 404 page instead of a redirect. */
  secret?: true;
  /** It also opens for somebody who still waits for one of these. Other pages send them to wait. */
  openWhile?: ("approval" | "twoStep")[];
}

function pagesFor(access: Admitted, pages: Record<string, string>): Page[] {
  return Object.entries(pages).map(([path, file]) => ({ path, file, access }));
}

function pagesOf(part: Part, access: Admitted, pages: Record<string, string>): Page[] {
  return pagesFor(access, pages).map((page) => ({ ...page, part }));
}

const PUBLIC_PAGES: Record<string, string> = {
  "/": "public/page.tsx",
  "/preview/page/:id": "public/page.tsx",
  "/programs/:code": "public/programme.tsx",
  "/resources": "public/resources.tsx",
  "/articles/:articleId": "public/article.tsx",
  "/outcomes": "public/outcomes.tsx",
  "/privacy-policy": "public/legal.tsx",
  "/Privacy_Policy": "public/legal.tsx",
  "/your-data": "public/your-data.tsx",
  "/your-data/:token": "public/your-data-link.tsx",
  "/terms": "public/legal.tsx",
  "/application": "public/waitlist.tsx",
  "/byp": "public/waitlist.tsx",
  "/bc-referral-program": "public/apply.tsx",
  "/byp-bootcamp": "public/apply.tsx",
  "/future-cohorts": "public/apply.tsx",
  "/apply": "public/apply.tsx",
  "/apply/:course": "public/apply.tsx",
  "/embed/:course": "public/apply.tsx",
  "/apply-later/:token": "public/apply-later.tsx",
  "/preview/form/:course/:track": "public/preview-form.tsx",
  "/confirm/:token": "public/confirm-application.tsx",
  "/exam-start": "public/exam-start.tsx",
  "/bc-exam-start": "public/exam-start.tsx",
  "/bc-exam": "public/exam.tsx",
  "/exam-pt1": "public/exam.tsx",
  "/cyber-pt1": "public/exam.tsx",
  "/exam-complete": "public/exam-complete.tsx",
  "/assessment/:token": "public/resume-exam.tsx",
  "/seat/:token": "public/seat.tsx",
  "/my-application/:token": "public/status.tsx",
  "/my-application/:token/room": "public/status-room.tsx",
  "/follow-up/:token": "public/follow-up.tsx",
  "/certificate/:token": "public/certificate.tsx",
  "/shortlist/:token": "public/shortlist.tsx",
  "/your-work/:token": "public/your-work.tsx",
  "/confirm-job/:token": "public/confirm-job.tsx",
  "/funder/:token": "public/funder.tsx",
  "/absence/:token": "public/absence.tsx",
  "/unsubscribe/:token": "public/unsubscribe.tsx",
  "/book/:token": "public/book.tsx",
  "/purchase/:purchaseId": "payments/purchase.tsx",
  "/payment": "payments/fee.tsx",
  "/paymentstatussuccess": "payments/success.tsx",
  "/paymentstatusfailed": "payments/failed.tsx",
  "/login": "account/login.tsx",
  "/demo": "account/demo.tsx",
  "/login/provider": "account/provider.tsx",
  "/login/return": "account/provider.tsx",
  "/logout": "account/logout.ts",
  "/language": "public/language.ts",
  "/setup/:token": "account/setup.tsx",
  "/invitation/:token": "account/invitation.tsx",
  "/register": "account/register.tsx",
  "/activate/:token": "account/invitation.tsx",
  "/forgot-password": "account/forgot-password.tsx",
  "/reset/:token": "account/reset-password.tsx",
  "/confirm-email/:token": "account/confirm-email.tsx",
  "*": "public/page.tsx",
};

const EVERYBODY: Admitted = ["staff", "employer", "hr", "university", "student"];

function accountPages(access: Admitted, view: string, edit: string): Page[] {
  const pages = pagesFor(access, { [view]: "account/my-account.tsx", [edit]: "account/edit-account.tsx" });
  return pages.map((page) => ({ ...page, openWhile: ["approval"] }));
}

/** Every page. The router, the guard, the log and the tests all read this. Paths match in any letter case. */
export const PAGES: Page[] = [
  ...Object.entries(PUBLIC_PAGES).map(([path, file]) => ({ path, file })),
  ...pagesFor(["staff"], {
    "/admin_command_center": "admin/dashboard.tsx",
    "/today": "admin/dashboard.tsx",
    "/admin/search": "admin/search.tsx",
  }),
  ...pagesFor(["tasks.use"], { "/admin/tasks": "admin/tasks.tsx" }),
  ...pagesFor(["people.read"], {
    "/admin_view_candidates": "admin/candidates.tsx",
    "/admin/candidates/:id": "admin/candidate.tsx",
    "/admin/candidates/:id/:tab": "admin/candidates/tab.tsx",
  }),
  ...pagesFor(["people.edit"], {
    "/add_user": "admin/candidates/add.tsx",
    "/edit_user": "admin/candidates/edit.tsx",
  }),
  ...pagesOf("universities", ["people.edit"], {
    "/admin/candidates/universities": "admin/candidates/universities.tsx",
  }),
  ...pagesFor(["people.import"], {
    "/admin/candidates/import": "admin/import.tsx",
    "/admin/candidates/duplicates": "admin/candidates/duplicates.tsx",
    "/admin/candidates/merge": "admin/candidates/merge.tsx",
    "/admin/reports/outcomes/import": "admin/reports/import-placements.tsx",
    "/admin/credentials/import": "admin/hiring/import-credentials.tsx",
  }),
  ...pagesFor(["admissions.read"], { "/admin/admissions": "admin/admissions/queue.tsx" }),
  ...pagesOf("assessments", ["admissions.read"], { "/admin/admissions/attempts": "admin/admissions/attempts.tsx" }),
  ...pagesFor(["admissions.review"], {
    "/admin/admissions/reviews": "admin/admissions/reviews.tsx",
    "/admin/admissions/reviews/:id": "admin/admissions/review.tsx",
    "/admin/admissions/interviews": "admin/admissions/appointments.tsx",
    "/admin/admissions/interviews/:id": "admin/admissions/appointment.tsx",
  }),
  ...pagesOf("assessments", ["admissions.decide"], {
    "/admin/admissions/attempts/:id": "admin/admissions/attempt.tsx",
  }),
  ...pagesFor(["admissions.decide"], { "/admin/waitlist": "admin/waitlist.tsx" }),
  ...pagesOf("assessments", ["admissions.setup"], {
    "/admin/admissions/assessments": "admin/admissions/assessments.tsx",
    "/admin/admissions/assessments/:id": "admin/admissions/assessment.tsx",
    "/admin/admissions/assessments/:id/preview": "admin/admissions/preview.tsx",
  }),
  ...pagesFor(["admissions.setup"], {
    "/admin/admissions/steps": "admin/admissions/steps.tsx",
    "/admin/admissions/steps/:course": "admin/admissions/steps.tsx",
    "/admin/admissions/forms": "admin/admissions/forms.tsx",
    "/admin/admissions/forms/:course/:track": "admin/admissions/form.tsx",
    "/admin/admissions/settings": "admin/admissions/settings.tsx",
  }),
  ...pagesFor(["school.manage"], {
    "/admin/school/parts": "admin/school/parts.tsx",
    "/admin/school/fields": "admin/school/fields.tsx",
    "/admin/school/lists": "admin/school/lists.tsx",
    "/admin/school/campuses": "admin/school/campuses.tsx",
    "/admin/school/region": "admin/school/region.tsx",
    "/admin/programs": "cohorts/programmes.tsx",
    "/admin/term-rules": "cohorts/term-rules.tsx",
    "/admin/automatic-mails": "admin/messages/automatic-mails.tsx",
    "/admin/automatic-mails/:key": "admin/messages/automatic-mail.tsx",
    "/admin/skill-spellings": "cohorts/skill-aliases.tsx",
  }),
  ...pagesOf("mentors", ["school.manage"], { "/admin/mentors": "cohorts/mentors.tsx" }),
  ...pagesOf("moodle", ["school.manage"], { "/admin/moodle": "admin/moodle.tsx" }),
  ...pagesFor(["cohorts.read", "cohorts.teach"], {
    "/admin/cohorts": "cohorts/cohorts.tsx",
    "/cohorts": "cohorts/cohorts.tsx",
    "/cohorts/:id": "cohorts/roster.tsx",
    "/cohorts/:id/gradebook": "cohorts/gradebook.tsx",
    "/cohorts/:id/attendance": "cohorts/attendance.tsx",
    "/cohorts/:id/attendance/:eventId": "cohorts/register.tsx",
    "/cohorts/:id/attendance-sheet": "cohorts/attendance-sheet.tsx",
    "/cohorts/:id/progress": "cohorts/progress.tsx",
    "/cohorts/:id/events": "cohorts/events.tsx",
    "/cohorts/:id/students/:candidateId": "cohorts/student.tsx",
  }),
  ...pagesOf("certificates", ["seats.manage"], { "/admin/certificates": "cohorts/certificates.tsx" }),
  ...pagesFor(["cohorts.teach"], { "/cohorts/:id/attendance-import": "cohorts/attendance-import.tsx" }),
  ...pagesFor(["messages.send", "cohorts.teach"], {
    "/admin/announcements": "admin/messages/sent.tsx",
    "/admin/announcements/new": "admin/messages/compose.tsx",
  }),
  ...pagesFor(["messages.send"], { "/admin/message-templates": "admin/messages/templates.tsx" }),
  ...pagesOf("coaching", ["notes.coaching"], {
    "/admin/caseload": "admin/coaching/caseload.tsx",
    "/admin/coaching-hours": "admin/coaching/hours.tsx",
    "/admin/help-report": "admin/coaching/help-report.tsx",
  }),
  ...pagesFor(["student", "notes.coaching"], { "/coaching/:id": "account/coaching-room.tsx" }),
  ...pagesOf("payments", ["payments.read"], {
    "/admin/payments": "payments/orders.tsx",
    "/admin/payments/overdue": "payments/overdue.tsx",
    "/admin/payments/links": "payments/links.tsx",
    "/admin/payments/plans": "payments/plans.tsx",
    "/admin/payments/ledger": "payments/ledger.tsx",
  }),
  ...pagesOf("payments", ["payments.setup"], {
    "/admin/payments/invoices": "payments/invoices.tsx",
    "/admin/payments/invoices/new": "payments/new-invoice.tsx",
  }),
  ...pagesFor(["hiring.read"], {
    "/admin/interviews": "account/interviews.tsx",
    "/admin/offers": "employer/offers.tsx",
    "/admin/shortlists": "admin/hiring/shortlists.tsx",
    "/admin/credentials": "admin/hiring/credentials.tsx",
    "/admin/reports/outcomes/people": "admin/reports/outcome-people.tsx",
    "/view_partners": "admin/partners.tsx",
    "/admin/partners": "admin/partners/directory.tsx",
    "/admin/partners/:id": "admin/partners/partner.tsx",
  }),
  ...pagesOf("jobs", ["hiring.read"], {
    "/admin/jobs": "employer/jobs.tsx",
    "/admin/jobs/:id": "employer/job.tsx",
  }),
  ...pagesFor(["hiring.manage"], {
    "/admin/shortlists/new": "admin/hiring/new-shortlist.tsx",
    "/admin/interviews/new": "admin/arrange-interview.tsx",
    "/admin/interviews/new/:candidateId": "admin/arrange-interview.tsx",
    "/admin/interviews/new/:candidateId/:interviewerId": "admin/arrange-interview.tsx",
  }),
  ...pagesFor(["partners.logins"], { "/add_partner": "admin/add-partner.tsx" }),
  ...pagesFor(["partners.manage"], {
    "/admin/partners/import": "admin/partners/import.tsx",
  }),
  ...pagesFor(["reports.read"], {
    "/admin/reports": "admin/reports/funnel.tsx",
    "/admin/reports/outcomes": "admin/reports/outcomes.tsx",
  }),
  ...pagesFor(["reports.school"], {
    "/admin/reports/fairness": "admin/reports/fairness.tsx",
    "/admin/reports/skill-gaps": "admin/reports/skill-gaps.tsx",
  }),
  ...pagesOf("assessments", ["reports.school"], { "/admin/reports/entrance-test": "admin/reports/entrance-test.tsx" }),
  ...pagesOf("funders", ["funders.manage"], {
    "/admin/reports/funder": "admin/funders/report.tsx",
    "/admin/reports/funder/people": "admin/funders/people.tsx",
    "/admin/funders": "admin/funders/funders.tsx",
    "/admin/funders/grants/:grantId": "admin/funders/grant.tsx",
    "/admin/funders/sent/:id": "admin/funders/sent.tsx",
    "/admin/funders/import": "admin/funders/import-charges.tsx",
    "/admin/funders/answers-import": "admin/funders/import-answers.tsx",
  }),
  ...pagesFor(["inbox.manage"], { "/contact_messages": "admin/messages.tsx" }),
  ...pagesOf("internships", ["inbox.manage"], { "/admin/internships": "admin/internships.tsx" }),
  ...pagesFor(["website.manage"], {
    "/admin/site": "admin/site/settings.tsx",
    "/admin/site/pages": "admin/site/pages.tsx",
    "/admin/site/pages/:id": "admin/site/page.tsx",
    "/admin/site/menu": "admin/site/menu.tsx",
    "/admin/site/articles": "admin/site/articles.tsx",
    "/admin/site/articles/:id": "admin/site/article.tsx",
    "/admin/site/endorsements": "admin/site/endorsements.tsx",
    "/admin/site/privacy": "admin/site/legal.tsx",
    "/admin/site/terms": "admin/site/legal.tsx",
    "/admin/site/languages": "admin/site/languages.tsx",
    "/admin/site/languages/:language": "admin/site/translations.tsx",
    "/admin/site/visits": "admin/site/visits.tsx",
  }),
  ...pagesFor(["privacy.manage"], {
    "/admin/privacy": "admin/privacy/requests.tsx",
    "/admin/privacy/retention": "admin/privacy/retention.tsx",
    "/admin/privacy/retention/due": "admin/privacy/due.tsx",
    "/admin/privacy/holds": "admin/privacy/holds.tsx",
    "/admin/privacy/audit-log": "admin/privacy/audit-log.tsx",
  }),
  ...pagesFor(["staff.manage"], {
    "/admin/team": "admin/staff.tsx",
    "/admin/roles": "admin/roles.tsx",
  }),
  ...pagesFor(["keys.manage"], {
    "/admin/api-keys": "admin/api-keys.tsx",
    "/admin/webhooks": "admin/webhooks.tsx",
  }),
  ...pagesFor(["system.manage"], {
    "/admin/health": "admin/health.tsx",
  }),
  ...pagesFor(["mailbox.read"], {
    "/admin/mailbox": "admin/mailbox.tsx",
  }),
  ...pagesFor(["employer"], {
    "/command_center": "employer/dashboard.tsx",
    "/corporate_info": "employer/welcome.tsx",
    "/View_Candidates": "employer/candidates.tsx",
    "/Saved_Candidates": "employer/candidates.tsx",
    "/candidate_profile": "employer/profile.tsx",
    "/compare_candidates": "employer/compare.tsx",
    "/Hiring_Requirements/:id/matches": "employer/matches.tsx",
    "/Hire_Candidates_Now": "employer/hire.tsx",
    "/documents": "employer/documents.tsx",
    "/team": "account/team.tsx",
  }),
  ...pagesOf("jobs", ["employer"], {
    "/posted_jobs": "employer/jobs.tsx",
    "/posted_jobs/:id": "employer/job.tsx",
  }),
  ...pagesFor(["employer", "hiring.manage"], { "/interviews/:id": "account/schedule.tsx" }),
  ...pagesFor(["employer", "hr"], {
    "/Hiring_Requirements": "employer/requirements.tsx",
    "/scheduledinterviews": "account/interviews.tsx",
    "/feedback": "employer/feedback.tsx",
    "/offers": "employer/offers.tsx",
    "/offers/new/:candidateId": "employer/new-offer.tsx",
  }),
  ...pagesFor(["hr"], {
    "/hr_command_center": "employer/hr-dashboard.tsx",
    "/hr_info": "employer/hr-welcome.tsx",
    "/hr_doc_upload": "employer/documents.tsx",
  }),
  ...pagesFor(["student"], {
    "/student_command_center": "student/dashboard.tsx",
    "/student_info": "student/welcome.tsx",
    "/student_profile": "student/profile.tsx",
    "/student_profile/preview": "student/preview.tsx",
    "/student_scheduled_interviews": "account/interviews.tsx",
    "/student_job_search": "student/job-search.tsx",
    "/student_certificates": "student/certificates.tsx",
    "/student_privacy": "student/privacy.tsx",
    "/student_receipts": "payments/receipts.tsx",
    "/student_receipts/:id": "payments/receipt.tsx",
  }),
  ...pagesOf("jobs", ["student"], {
    "/student_jobs": "student/jobs.tsx",
    "/student_jobs/:jobId": "student/job.tsx",
  }),
  ...pagesFor(["university"], {
    "/Student_Progress": "university/students.tsx",
    "/Class_Progress": "university/class-progress.tsx",
  }),
  { path: "/interview/:id", file: "account/interview.tsx", access: ["employer", "hr", "student"], secret: true },
  ...accountPages(["staff"], "/account", "/account/edit"),
  ...accountPages(["employer", "hr"], "/manage_account", "/edit_manage_account"),
  ...accountPages(["university"], "/Manage_Account_Univ", "/Edit_Manage_Account_Univ"),
  ...accountPages(["student"], "/student_manage_account", "/student_manage_account/edit"),
  {
    path: "/account/calendar",
    file: "account/calendar.tsx",
    access: ["employer", "hr", "student", "admissions.review", "notes.coaching"],
  },
  { path: "/reset", file: "account/change-password.tsx", access: EVERYBODY, openWhile: ["approval"] },
  { path: "/account/two-step", file: "account/two-step.tsx", access: EVERYBODY, openWhile: ["approval", "twoStep"] },
  {
    path: "/awaiting_approval",
    file: "account/awaiting-approval.tsx",
    access: ["employer", "university", "hr"],
    openWhile: ["approval"],
  },
];

const PUBLIC_AREAS = {
  applying: /\/(apply|preview-form|confirm-application|waitlist|seat)/,
  status: /\/status/,
  assessment: /exam/,
  paying: /^payments\//,
  hiring: /\/(book|follow-up|certificate|shortlist|your-work|confirm-job|funder)\./,
  privacy: /\/(your-data|unsubscribe|absence)/,
};

/** A page loads the messages of its area alone. */
export function areaOf(page: Page | undefined): string {
  if (page?.access) return page.access.includes("student") ? "account" : "staff";
  if (page?.file.startsWith("account/")) return "door";
  return Object.entries(PUBLIC_AREAS).find(([, files]) => files.test(page?.file ?? ""))?.[0] ?? "site";
}
