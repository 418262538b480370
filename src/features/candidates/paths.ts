/** The admin's page of one person. */
export const recordPath = (id: string): string => `/admin/candidates/${id}`;

/** Each track has its own wizard and its own start page. */
export const WIZARD_PATHS = { standard: "/future-cohorts", bootcamp: "/bc-referral-program" } as const;

export const applyPath = (course: string): string => `/apply/${course}`;

export const ASSESSMENT_PATHS = { standard: "/exam-start", bootcamp: "/bc-exam-start" } as const;
