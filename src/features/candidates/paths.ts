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
