import { groupLabels } from "~/features/candidates/demographics";
import { NO_ANSWER_LABEL } from "~/features/talent/answer-labels";
import type { Lists } from "~/platform/choices";
import { formatDate } from "~/platform/time";

/** In the order of a person's way. */
export const STEPS = {
  eligibility: "Eligibility",
  assessment: "Assessment",
  documents: "Documents",
  session: "Information session",
  admission_interview: "Admission interview",
  review: "Review",
  admission: "Admission",
  graduation: "Graduation",
  interview: "Interview",
  offer: "Offer",
} as const;

export type Step = keyof typeof STEPS;

/** Only some programs have these, so they are reported only where somebody has been through them. */
export const OPTIONAL_STEPS: Step[] = ["eligibility", "documents", "session", "admission_interview", "review"];

const WENT_ON = "Went on, of those who did, were rejected at this step, or have let it wait two weeks";

/** Each step's numerator and denominator, in words. */
export const STEP_RATES: Record<Step, string> = {
  eligibility: "Not stopped, of those whose application was put to rules of eligibility",
  ...{ documents: WENT_ON, session: WENT_ON, admission_interview: WENT_ON, review: WENT_ON },
  assessment: "Passed, of those with a marked attempt",
  admission: "Admitted, of those admitted or rejected",
  graduation: "Graduated, of those who stayed past the last refund date and whose training is over",
  interview: "Interviewed, of those who were available to employers",
  offer: "Got an offer, of those interviewed",
};

export const TRAITS = {
  gender: "Gender",
  ethnicity: "Ethnicity",
  veteran: "Veteran status",
  disability: "Disability status",
} as const;

export type Trait = keyof typeof TRAITS;

export const NOT_ANSWERED = "notAnswered";

/** Labels by group. Those who declined and those who were never asked are one group. */
export function groupsUnder(lists: Lists, trait: Trait): Record<string, string> {
  return { ...groupLabels(lists, trait === "disability" ? "disabilities" : trait), [NOT_ANSWERED]: NO_ANSWER_LABEL };
}

export const WARNING =
  "This is a warning, not a finding of compliance or of discrimination. A ratio below 0.80 is a reason to look into a step, and a ratio of 0.80 or more does not show that the step is fair or lawful.";

export const MASKED_WARNING = "Masking hides a ratio below 0.80 between groups of 5 or more.";

/** A flagged ratio is never rounded up to 0.80. */
export function formatImpact({ ratio, flagged }: { ratio: number | null; flagged: boolean }): string {
  if (ratio === null) return "–";
  return (flagged ? Math.min(ratio, 0.79) : ratio).toFixed(2);
}

export function formatChance(p: number): string {
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
}

export const TOO_FEW_TO_COMPARE = "Too few to compare";

export function periodOf({ from, through }: { from: string | null; through: string }): string {
  return from ? `${formatDate(from)} to ${formatDate(through)}` : `Until ${formatDate(through)}`;
}
