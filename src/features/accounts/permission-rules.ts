import { PERMISSIONS, type Permission } from "~/platform/permissions";

interface Rule {
  label: string;
  /** What it is of no use without, or would give away in any case. */
  brings?: Permission[];
  /** It cannot be confined to a campus or a programme, so nobody with a limit holds it. */
  wholeSchool?: true;
  /** Whoever has it can come by everything else, so no role but Admin includes it. */
  adminOnly?: true;
}

/** @english */
export const PERMISSION_RULES: Record<Permission, Rule> = {
  "people.read": { label: "See people's records and the notes for all staff" },
  "people.edit": { label: "Add and edit records, and choose their owners", brings: ["people.read"] },
  "people.accounts": {
    label: "Change anybody's address, and reset or close a student's account",
    brings: ["people.edit"],
  },
  "people.export": { label: "Export records", brings: ["admissions.read", "cohorts.read"] },
  "people.import": {
    label: "Import spreadsheets and merge records",
    brings: ["people.accounts", "admissions.decide", "cohorts.manage", "hiring.manage", "payments.read"],
    wholeSchool: true,
  },
  "notes.write": { label: "Write notes and keep files", brings: ["people.read"] },
  "notes.coaching": {
    label: "Coach: read and write coaches' notes, why people were absent, and the help given",
    brings: ["notes.write"],
  },
  "tasks.use": { label: "Have tasks, and give them to colleagues" },
  "messages.send": {
    label: "Write to people by mail and text, and read what was written and texted",
    brings: ["people.read"],
  },
  "admissions.read": { label: "See applications and assessment results", brings: ["people.read"] },
  "admissions.review": { label: "Interview and score the applicants who are given to them" },
  "admissions.decide": {
    label: "Decide on applicants, review their answers and accommodations, and work the waitlist",
    brings: ["admissions.read", "admissions.review"],
  },
  "admissions.setup": {
    label: "Edit application forms, assessments and the rules of admission",
    brings: ["admissions.decide"],
    wholeSchool: true,
  },
  "cohorts.teach": {
    label: "Keep the grades, timetable and register of the cohorts that they teach, and write to them",
  },
  "cohorts.read": { label: "See every cohort's roster, grades and events", brings: ["people.read"] },
  "cohorts.grade": {
    label: "Keep every cohort's grades, timetable and register",
    brings: ["cohorts.read", "cohorts.teach"],
  },
  "seats.manage": { label: "Move, defer, withdraw and graduate students", brings: ["cohorts.read"] },
  "cohorts.manage": {
    label: "Add and edit cohorts, and choose their instructors",
    brings: ["cohorts.grade", "seats.manage"],
  },
  "hiring.read": { label: "See partners, interviews, offers, jobs and pay", brings: ["people.read"] },
  "hiring.manage": {
    label: "List people for employers, arrange interviews and record jobs",
    brings: ["hiring.read"],
  },
  "hiring.documents": { label: "Open hiring documents, such as tax forms", brings: ["hiring.read"] },
  "partners.manage": { label: "Add, edit and import partners and their contacts", brings: ["hiring.read"] },
  "partners.logins": {
    label: "Give and close partners' logins, approve registrations and merge twins",
    brings: ["partners.manage", "cohorts.read"],
    wholeSchool: true,
  },
  "payments.read": { label: "See payments and balances", brings: ["people.read"] },
  "payments.manage": {
    label: "Record and refund payments, make purchase links and plans, and award scholarships",
    brings: ["payments.read"],
  },
  "payments.setup": {
    label: "Keep the programs' plans, funds and sponsors' invoices, the fee, and the instructions for paying",
    brings: ["payments.manage"],
    wholeSchool: true,
  },
  "reports.read": { label: "Read the funnel and the outcomes" },
  "reports.school": {
    label: "Read the reports on fairness, the entrance test and skill gaps",
    brings: ["reports.read"],
    wholeSchool: true,
  },
  "funders.manage": {
    label: "Keep funders and grants, send their reports, and open the pay stubs behind them",
    brings: ["reports.read", "cohorts.read", "hiring.manage"],
    wholeSchool: true,
  },
  "inbox.manage": { label: "Handle messages and internship applications", wholeSchool: true },
  "website.manage": { label: "Edit the website, and publish outcomes", wholeSchool: true },
  "school.manage": {
    label: "Set up programs, campuses, fields, lists, mentors and Moodle",
    brings: ["cohorts.read"],
    wholeSchool: true,
  },
  "staff.manage": { label: "Invite staff and give roles, as far as their own permissions go", wholeSchool: true },
  "keys.manage": { label: "Issue and revoke API keys, and set up webhooks", wholeSchool: true },
  "privacy.manage": {
    label: "Download, hold and erase people's data, and read the audit log",
    brings: ["people.export", "notes.coaching", "hiring.documents", "payments.read"],
    wholeSchool: true,
  },
  "system.manage": { label: "See System health, and retry failed jobs", wholeSchool: true },
  "mailbox.read": { label: "Read the local mailbox", wholeSchool: true, adminOnly: true },
  "answers.grant": {
    label: "Say who may read self-identification, and require two-step sign-in",
    wholeSchool: true,
    adminOnly: true,
  },
};

/** By the first part of their names, in the order of `PERMISSIONS`. */
export const PERMISSION_GROUPS: Record<string, string[]> = {
  People: ["people", "notes", "tasks", "messages"],
  Admissions: ["admissions"],
  Training: ["cohorts", "seats"],
  Hiring: ["hiring", "partners"],
  "Money and reports": ["payments", "reports", "funders"],
  "The school": ["inbox", "website", "school", "staff", "keys", "privacy", "system", "mailbox", "answers"],
};

/** With all that they bring, in the one order. A name that no longer exists is dropped. */
export function withBrought(chosen: readonly string[]): Permission[] {
  const held = new Set(PERMISSIONS.filter((permission) => chosen.includes(permission)));
  for (const permission of held) for (const brought of PERMISSION_RULES[permission].brings ?? []) held.add(brought);
  return PERMISSIONS.filter((permission) => held.has(permission));
}
