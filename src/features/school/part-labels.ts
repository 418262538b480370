import type { Part } from "~/platform/parts";

export const PARTS_PAGE = "/admin/school/parts";

/** `kept` says why it cannot be switched off. @english */
export const PART_LABELS: Record<Part, Record<"name" | "about" | "kept", string>> = {
  assessments: {
    name: "Assessments",
    about: "Entrance tests with questions and coding tasks.",
    kept: "a program has one, or somebody has taken one.",
  },
  payments: {
    name: "Payments",
    about: "Tuition, installments, scholarships and invoices. Giving a program a price switches it on.",
    kept: "a price, a fee or a payment is on record.",
  },
  coaching: {
    name: "Coaching",
    about: "Asks students why they were absent, and gives coaches a caseload and hours to book.",
    kept: "absences, help or coaching hours are on record.",
  },
  mentors: { name: "Mentors", about: "Volunteers who vouch for a student.", kept: "mentors are on record." },
  certificates: {
    name: "Certificates",
    about: "Each graduate gets a PDF and a badge that an employer can check.",
    kept: "certificates have been issued.",
  },
  jobs: {
    name: "Job board",
    about: "Employers and staff post jobs, and students apply.",
    kept: "jobs have been posted.",
  },
  universities: {
    name: "Universities",
    about: "A university follows the progress of its students who agree.",
    kept: "a university is a partner, or has asked to be.",
  },
  funders: {
    name: "Funders",
    about: "Grants, their targets and the quarterly report.",
    kept: "funders or sent reports are on record.",
  },
  internships: {
    name: "Internships",
    about: "Applications for internships at the school itself.",
    kept: "an internship is listed, or has applications.",
  },
  moodle: { name: "Moodle", about: "Accounts, enrollments and grades in your Moodle.", kept: "Moodle is connected." },
};
