import type { Permission } from "~/platform/permissions";
export const FUNDER_REPORT_PAGE = "/admin/reports/funder";
export const FUNDERS_PAGE = "/admin/funders";

export const grantPath = (id: string): string => `${FUNDERS_PAGE}/grants/${id}`;
export const sentReportPath = (id: string): string => `${FUNDERS_PAGE}/sent/${id}`;

export const CHARGE_KINDS = { enrollment: "Enrollments", scholarship: "Scholarships", help: "Help" } as const;

export type ChargeKind = keyof typeof CHARGE_KINDS;

export const EXCLUSIONS = {
  institution: "In prison, or living in a 24-hour institution",
  medical: "In medical treatment for over 90 days",
  deceased: "Has died",
  reserves: "Called up from the reserves for 90 days or more",
  foster_care: "Moved away by the foster care system",
} as const;

/** What a figure opens to. */
export const FUNDER_GROUPS = {
  served: "Served",
  exited: "Exited",
  completed: "Completed",
  attended: "With hours attended",
  in_training: "Counted for skill gains",
  credential_due: "Counted for credentials",
  due_q2: "Counted for the second quarter",
  due_q4: "Counted for the fourth quarter",
  earnings: "With known earnings",
  unknown_q2: "No known status for the second quarter",
  unknown_q4: "No known status for the fourth quarter",
  unproven: "With a job that lacks proof",
  excluded: "Excluded from the rates",
} as const;

export type FunderGroup = keyof typeof FUNDER_GROUPS;

/** Somebody is asked so many times, so many days apart. After as many days more, a coach takes over. */
export const ASKING = { times: 3, daysApart: 5 } as const;

export const EMPLOYER_DAYS = 14;

export const CHARGING_NEEDS: Record<ChargeKind, Permission> = {
  enrollment: "funders.manage",
  scholarship: "payments.read",
  help: "notes.coaching",
};
