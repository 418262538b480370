import type { Destination } from "~/features/search/groups";
import { mayOpen, type Onlooker } from "~/pages/navigation";

/** By the menu's entry and then the page's title: its address, and other words that should find it. */
const SECTIONS: Record<string, Record<string, [path: string, words?: string]>> = {
  Dashboard: { Dashboard: ["/admin_command_center", "home today"], Tasks: ["/admin/tasks", "to do due daily mail"] },
  Admissions: {
    "Admissions queue": ["/admin/admissions", "applicants applications decisions reserve"],
    "Your reviews": ["/admin/admissions/reviews", "score rubric"],
    "Admission interviews and sessions": ["/admin/admissions/interviews", "hours information booking"],
    "Steps of admission": ["/admin/admissions/steps", "eligibility rules documents rubric agreement offer"],
    "Application forms": ["/admin/admissions/forms", "questions embed"],
    Attempts: ["/admin/admissions/attempts", "exams results"],
    Assessments: ["/admin/admissions/assessments", "exams questions"],
    "Admissions settings": ["/admin/admissions/settings", "seats decision mails"],
  },
  Candidates: {
    Candidates: ["/admin_view_candidates", "people students graduates export"],
    "Add a candidate": ["/add_user", "new student"],
    "Import a spreadsheet": ["/admin/candidates/import", "csv excel xlsx upload"],
    Duplicates: ["/admin/candidates/duplicates", "merge"],
    Universities: ["/admin/candidates/universities", "link students"],
  },
  Cohorts: {
    Cohorts: ["/cohorts", "classes roster gradebook grades events"],
    Programs: ["/admin/programs", "programmes courses prices skills"],
    "Holidays and thresholds": ["/admin/term-rules", "attendance graduating falling behind"],
    Certificates: ["/admin/certificates", "diplomas badges graduates"],
    Mentors: ["/admin/mentors"],
    "Skill spellings": ["/admin/skill-spellings", "aliases synonyms"],
  },
  Coaching: {
    Caseload: ["/admin/caseload", "at risk absences"],
    "Your coaching hours": ["/admin/coaching-hours", "booking"],
    "Help and who stayed": ["/admin/help-report", "barriers cost retention"],
  },
  Messages: {
    "Sent messages": ["/admin/announcements", "announcements scheduled"],
    "Write a message": ["/admin/announcements/new", "announce text sms"],
    Templates: ["/admin/message-templates", "quiet hours"],
    "Automatic mails": ["/admin/automatic-mails", "reword wording"],
  },
  Interviews: {
    Interviews: ["/admin/interviews", "inquiries bookings"],
    "Arrange an interview": ["/admin/interviews/new", "new book schedule"],
  },
  Payments: {
    Orders: ["/admin/payments", "refunds receipts fee stripe"],
    "Overdue payments": ["/admin/payments/overdue", "balances owed"],
    Invoices: ["/admin/payments/invoices", "sponsors"],
    "Bill a sponsor": ["/admin/payments/invoices/new"],
    "Plans and funds": ["/admin/payments/plans", "installments deposit scholarships"],
    Ledger: ["/admin/payments/ledger", "journal bookkeeper entries"],
    "Purchase links": ["/admin/payments/links", "tuition"],
  },
  Jobs: {
    Jobs: ["/admin/jobs", "openings board post applicants"],
    Shortlists: ["/admin/shortlists"],
    "Send a shortlist": ["/admin/shortlists/new"],
    "Outside credentials": ["/admin/credentials", "certifications confirm"],
    "Import credentials": ["/admin/credentials/import"],
  },
  Offers: { Offers: ["/admin/offers", "hires placements"] },
  Reports: {
    Funnel: ["/admin/reports"],
    Outcomes: ["/admin/reports/outcomes", "employment graduation salary publish"],
    "Import placements": ["/admin/reports/outcomes/import", "jobs"],
    "Funder's report": ["/admin/reports/funder", "wioa quarter grant gaps pay stubs"],
    "Funders and grants": ["/admin/funders", "targets sent reports"],
    "Import charges to grants": ["/admin/funders/import"],
    "Import demographic answers": ["/admin/funders/answers-import"],
    Fairness: ["/admin/reports/fairness", "adverse impact diversity"],
    "Entrance test": ["/admin/reports/entrance-test", "assessment exam questions"],
    "What employers miss": ["/admin/reports/skill-gaps", "skill gaps"],
  },
  Partners: {
    Partners: ["/view_partners", "employers companies universities organizations approve"],
    Organizations: ["/admin/partners", "companies universities contacts employers merge"],
    "Import partners": ["/admin/partners/import", "contacts spreadsheet"],
    "Add a partner": ["/add_partner", "new invite employer hiring manager university"],
  },
  Inbox: {
    Messages: ["/contact_messages", "contact help"],
    Waitlist: ["/admin/waitlist"],
    Internships: ["/admin/internships"],
  },
  Website: {
    "Website settings": ["/admin/site", "school name logo color colour brand time zone contact"],
    Pages: ["/admin/site/pages", "hide home about sections"],
    "Menu and footer": ["/admin/site/menu", "navigation links"],
    Articles: ["/admin/site/articles", "blog resources"],
    Endorsements: ["/admin/site/endorsements", "testimonials logos"],
    "Privacy policy": ["/admin/site/privacy", "legal"],
    Terms: ["/admin/site/terms", "legal"],
    Languages: ["/admin/site/languages", "spanish translate translations"],
    Visits: ["/admin/site/visits", "analytics"],
  },
  School: {
    "Parts in use": [
      "/admin/school/parts",
      "switch hide features assessments payments coaching mentors certificates job board funders grants internships moodle",
    ],
    "Your own fields": ["/admin/school/fields", "custom columns"],
    Lists: ["/admin/school/lists", "choices sources roles degrees demographic questions"],
    Campuses: ["/admin/school/campuses", "locations"],
    "Country and currency": ["/admin/school/region", "week"],
  },
  Moodle: { Moodle: ["/admin/moodle", "lms"] },
  Privacy: {
    "Erasure requests": ["/admin/privacy", "delete gdpr"],
    Retention: ["/admin/privacy/retention"],
    "Legal holds": ["/admin/privacy/holds"],
    "Audit log": ["/admin/privacy/audit-log"],
  },
  Staff: { Staff: ["/admin/team", "team admins instructors coaches invite"], Roles: ["/admin/roles", "permissions"] },
  "API keys": { "API keys": ["/admin/api-keys", "tokens"], Webhooks: ["/admin/webhooks", "zapier integrations"] },
  Mailbox: { Mailbox: ["/admin/mailbox", "email"] },
  "System health": { "System health": ["/admin/health", "doctor status integrations smtp storage failed jobs"] },
  Account: {
    Account: ["/account", "my profile"],
    "Change password": ["/reset"],
    "Your calendar": ["/account/calendar", "feed connect google caldav"],
    "Two-step sign-in": ["/account/two-step", "2fa authenticator"],
  },
};

const DESTINATIONS: Destination[] = Object.entries(SECTIONS).flatMap(([section, pages]) =>
  Object.entries(pages).map(([title, [path, words = ""]]) => ({
    title,
    section: section === title ? "" : section,
    path,
    words,
  })),
);

/** The pages that somebody's search finds. @english */
export function destinationsOf(viewer: Onlooker): Destination[] {
  return DESTINATIONS.filter(({ path }) => mayOpen(viewer, path));
}
