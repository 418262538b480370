import type { Stage } from "~/features/candidates/stages";
import { isAdmitted, STAGE_ORDER } from "~/features/candidates/stages";
import type { Standing } from "./schemas";

/** Shown ahead of time; the other stages appear once reached. */
const MILESTONES: Stage[] = ["applied", "assessed", "enrolled", "graduated", "available", "interviewed", "hired"];

/** What has happened, in the order that it did, then what may still come. */
export function trackerSteps({
  stage,
  reached,
  hasAssessment,
}: Pick<Standing, "stage" | "reached" | "hasAssessment">): { stage: Stage; at?: Date }[] {
  const past = reached.toSorted(
    (a, b) => a.at.getTime() - b.at.getTime() || STAGE_ORDER.indexOf(a.stage) - STAGE_ORDER.indexOf(b.stage),
  );
  if (stage === "rejected" || stage === "withdrew") return past;
  // Somebody whom an admin added never applied, and never will. Before admission, steps come in any order.
  const passedOver = (step: Stage): boolean =>
    (step === "assessed" && !hasAssessment) ||
    (isAdmitted(stage) && STAGE_ORDER.indexOf(step) < STAGE_ORDER.indexOf(stage));
  const ahead = MILESTONES.filter((step) => !passedOver(step) && !reached.some((done) => done.stage === step));
  return [...past, ...ahead.map((step) => ({ stage: step }))];
}
