import { INTEREST_LASTS_MS, type Process } from "~/features/interviews/process";
import type { ApplicationEnding, ApplicationState } from "./labels";

// An application has no steps of its own. Until it ends, it stands where the company's one process with that person does.

interface Applied {
  appliedAt: Date;
  invitedAt: Date | null;
  ending: ApplicationEnding | null;
}

/** A company that has said nothing for long is no longer considering them, whatever it said last. */
function isUnderWay({ invitedAt }: Applied, { state, open, decided }: Process, now: Date): boolean {
  const lastWords = [invitedAt, state !== "closed" && (open ? (open.startsAt ?? now) : decided?.verdict.decidedAt)];
  return lastWords.some((at) => at && +now - +at < INTEREST_LASTS_MS);
}

export function applicationState(
  application: Applied,
  process: Process,
  now: Date,
  seenBy: "student" | "others" = "others",
): ApplicationState {
  const { state, open } = process;
  if (application.ending) return application.ending;
  if (state === "offered" || state === "hired") return state;
  // The student knows nothing of an inquiry that the school still holds.
  const isUntold = seenBy === "student" && state === "invited" && open?.state === "held";
  return isUnderWay(application, process, now) && !isUntold ? "interviewing" : "waiting";
}

/** An open round, a pending decision and an offer each have their own way to say no. */
export function mayTurnDown({ ending }: Applied, { state }: Process): boolean {
  return !ending && (state === "closed" || state === "accepted");
}

/** What the process has settled since they applied. They have been told of it there. */
export function endingBy({ appliedAt }: Applied, { state, decided, offers }: Process): ApplicationEnding | undefined {
  if (state !== "closed") return undefined;
  if (decided?.verdict.decision === "Rejected" && decided.verdict.decidedAt >= appliedAt) return "turned_down";
  return offers.some(({ state: of, madeAt }) => of === "over" && madeAt >= appliedAt) ? "over" : undefined;
}

/** The company's no stands for that job. */
export const mayApplyAfter = (earlier: Applied | undefined): boolean =>
  !earlier || ["withdrawn", "gone", "over"].includes(earlier.ending ?? "");
