import { msg } from "~/platform/macros";
import { worded } from "~/platform/words";
export const BARRIERS = worded({
  transport: msg`Transport`,
  childcare: msg`Childcare`,
  work: msg`Work`,
  health: msg`Health`,
  course: msg`The course`,
  other: msg`Something else`,
});

export type Barrier = keyof typeof BARRIERS;

/** @english */
export const HELP_KINDS = {
  fare: "Fare card",
  laptop: "Laptop",
  internet: "Internet access",
  childcare: "Childcare",
  tutoring: "Tutoring",
  money: "Emergency money",
  referral: "Referral",
  other: "Other help",
} as const;

/** @english */
export const CASELOADS = { mine: "My students", none: "Without a coach", all: "Everybody" } as const;

export const CASELOAD_PAGE = "/admin/caseload";

export const COACHING_MINUTES = 30;
