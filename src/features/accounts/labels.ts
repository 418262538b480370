export const PARTNER_ROLES = { employer: "Corporate", hr: "HR", university: "University" } as const;

export const REGISTRATION_ROLES = { employer: "Corporate", university: "University" } as const;

export const COMPANY_ROLES = { hr: "HR user", employer: "Hiring manager" } as const;

export const ACCOUNT_STATES = {
  active: "Active",
  invited: "Invited",
  waiting: "Not yet approved",
  deactivated: "Deactivated",
} as const;

export const INDUSTRIES = [
  "Financial Services",
  "Consulting",
  "Pharmaceutical",
  "Healthcare",
  "Technology",
  "Consumer Packaged Goods",
  "Manufacturing",
  "Retail",
] as const;

export const TWO_STEP_REQUIRED = "TWO_STEP_REQUIRED";
