export const ENROLMENT_STATUSES = {
  enrolled: "Enrolled",
  graduated: "Graduated",
  not_completed: "Not completed",
  deferred: "Deferred",
  withdrawn: "Withdrawn",
} as const;
