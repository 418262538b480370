/** Each track has its own wizard and its own start page. */
export const WIZARD_PATHS = { standard: "/future-cohorts", bootcamp: "/bc-referral-program" } as const;

export const ASSESSMENT_PATHS = { standard: "/exam-start", bootcamp: "/bc-exam-start" } as const;
