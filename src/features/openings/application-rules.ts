import type { Stage } from "~/features/candidates/stages";
import { isLeaving } from "~/features/candidates/stages";
import type { Process } from "~/features/interviews/process";
import type { ApplicationEnding, ApplicationState } from "./labels";

// An application has no steps of its own. Until it ends, it stands where the company's one process with that person does.

export function applicationState(
  ending: ApplicationEnding | null,
  { state, open }: Process,
  seenBy: "student" | "others" = "others",
): ApplicationState {
  if (ending) return ending === "gone" && state === "hired" ? "hired" : ending;
  if (state === "offered" || state === "hired") return state;
  // The student knows nothing of an inquiry that the school still holds.
  const isUntold = seenBy === "student" && state === "invited" && open?.state === "held";
  return state === "closed" || isUntold ? "waiting" : "interviewing";
}

/** What the process has settled since they applied. They have been told of it there. */
export function endingBy({ state, decided }: Process, appliedAt: Date): ApplicationEnding | undefined {
  if (state === "hired") return "gone";
  const no = state === "closed" && decided?.verdict.decision === "Rejected" && decided.verdict.decidedAt >= appliedAt;
  return no ? "turned_down" : undefined;
}

/** They have left the school, or have a job and were not put back on the list. */
export function isOffTheMarket({ stage, available }: { stage: Stage; available: boolean }): boolean {
  return isLeaving(stage) || (stage === "hired" && !available);
}
