/** In the order of a person's progress, then the two ways of leaving it. */
export const STAGES = {
  new: "New",
  applied: "Applied",
  assessed: "Assessed",
  admitted: "Admitted",
  enrolled: "Enrolled",
  deferred: "Deferred",
  not_completed: "Did not complete",
  graduated: "Graduated",
  available: "Available to employers",
  interviewed: "Interviewed",
  accepted: "Accepted by an employer",
  offered: "Offer made",
  hired: "Hired",
  rejected: "Not admitted",
  withdrew: "Withdrew",
} as const;

export type Stage = keyof typeof STAGES;

/** Reaching a stage, or being taken off the employers' list again. */
export type StageEvent = Exclude<Stage, "new"> | "unavailable";

const ORDER = Object.keys(STAGES) as Stage[];

function hasLeft(stage: StageEvent | Stage | undefined): stage is "rejected" | "withdrew" {
  return stage === "rejected" || stage === "withdrew";
}

/**
 * The furthest stage reached, from events in order of time. Steps may come in any order: somebody may be assessed
 * before applying, or graduate after an interview. Leaving wipes the slate, so a second try starts from the bottom.
 */
export function currentStage(events: readonly StageEvent[]): Stage {
  const last = events.findLast((event) => event !== "unavailable");
  if (hasLeft(last)) return last;
  const reached = new Set<Stage>();
  for (const event of events) {
    if (hasLeft(event)) reached.clear();
    else if (event === "unavailable") reached.delete("available");
    else reached.add(event);
    if (event === "enrolled") for (const ending of ["deferred", "not_completed"] as const) reached.delete(ending);
  }
  return ORDER.findLast((stage) => reached.has(stage)) ?? "new";
}

/** From admission on, applying to another programme no longer changes which one is the person's current one. */
export function holdsSeat(stage: Stage): boolean {
  return !hasLeft(stage) && stage !== "not_completed" && ORDER.indexOf(stage) >= ORDER.indexOf("admitted");
}
