import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";

export const PARTNER_ROLES = { employer: "Corporate", hr: "HR", university: "University" } as const;

export const REGISTRATION_ROLES = worded({ employer: msg`Corporate`, university: msg`University` });

export const COMPANY_ROLES = { hr: "HR user", employer: "Hiring manager" } as const;

export const ACCOUNT_STATES = {
  active: "Active",
  invited: "Invited",
  waiting: "Not yet approved",
  deactivated: "Deactivated",
} as const;

/** @english */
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
