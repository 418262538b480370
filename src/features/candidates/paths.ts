export const RECORD_TABS = {
  profile: "Profile",
  admissions: "Admissions",
  training: "Training",
  coaching: "Coaching",
  hiring: "Hiring",
  payments: "Payments",
  privacy: "Account and privacy",
} as const;

export type RecordTab = keyof typeof RECORD_TABS;

/** The staff's page of one person. */
export function recordPath(id: string, tab?: RecordTab): string {
  return `/admin/candidates/${id}${tab ? `/${tab}` : ""}`;
}

/** Each track has its own wizard and its own start page. */
export const WIZARD_PATHS = { standard: "/future-cohorts", bootcamp: "/bc-referral-program" } as const;

export const applyPath = (course: string): string => `/apply/${course}`;

export const ASSESSMENT_PATHS = { standard: "/exam-start", bootcamp: "/bc-exam-start" } as const;
