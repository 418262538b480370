export const ENROLMENT_STATUSES = {
  enrolled: "Enrolled",
  graduated: "Graduated",
  not_completed: "Not completed",
  deferred: "Deferred",
  withdrawn: "Withdrawn",
} as const;

export const REFUND_DECISIONS = { undecided: "Decide later", owed: "Refund owed", none: "No refund" } as const;

export const EVENT_KINDS = {
  lecture: "Lecture",
  recitation: "Recitation",
  coaching: "Coaching",
  webinar: "Webinar",
  other: "Other",
} as const;

export const GRADE_SOURCES = { foothold: "Entered", moodle: "From Moodle" } as const;

export const COHORT_PHASES = { upcoming: "Upcoming", running: "Running", finished: "Finished" } as const;

export const SKILLS_PER_PROGRAMME = 5;

export const MAX_EXTRA_MEASURES = 6;

export const MAX_COHORT_WEEKS = 156;
