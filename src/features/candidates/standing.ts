import type { Leaving, SeatStatus, Stage, StageEvent } from "./stages";
import { isAdmitted, isLeaving, SEAT_STAGES, STAGE_ORDER } from "./stages";

// Where a person stands, from their dated rows. The record's programme, stage and listing are copies of this.

interface Step {
  stage: StageEvent;
  at: Date;
}

export interface CurrentSeat {
  programmeId: string;
  status: SeatStatus;
  enrolledAt: Date;
  endedAt: Date | null;
}

export interface Life {
  /** The programme that they, or an admin, chose last. */
  programmeId: string;
  /** Their standing stage events, in the order of writing. */
  steps: (Step & { programmeId: string; causeId: string | null })[];
  /** One for each programme in which they have had any. */
  seats: CurrentSeat[];
}

export interface PersonStanding {
  programmeId: string;
  stage: Stage;
  /** Also where their stage is a job that they took since, or that of a programme which they have not begun. */
  left: Leaving | undefined;
  listed: boolean;
}

export function isListingStep({ stage }: { stage: StageEvent }): boolean {
  return stage === "available" || stage === "unavailable";
}

/** While somebody is enrolled or a graduate, no decision on an application changes that. */
export function isInGoodStanding(seat: { status: string } | undefined): boolean {
  return seat?.status === "enrolled" || seat?.status === "graduated";
}

/** An ending may be dated before the day on which the seat was entered here. */
export function leftSeatAt({ enrolledAt, endedAt }: Pick<CurrentSeat, "enrolledAt" | "endedAt">): Date {
  return endedAt && endedAt > enrolledAt ? endedAt : enrolledAt;
}

/** The current seat speaks for these, so that the two cannot disagree. */
const TOLD_BY_SEAT: StageEvent[] = ["enrolled", "graduated", "not_completed", "deferred"];

const WAYS_BACK: StageEvent[] = ["applied", "admitted", "enrolled"];

/** By date. Steps of one instant keep the order in which they are put together here. */
function stepsIn({ steps, seats }: Life, programmeId: string, listing: Step[]): Step[] {
  const seat = seats.find((one) => one.programmeId === programmeId);
  // Nobody has left while their seat went on.
  const overruled = ({ stage, at }: Step): boolean =>
    seat !== undefined &&
    isLeaving(stage) &&
    at >= seat.enrolledAt &&
    (isInGoodStanding(seat) || at <= leftSeatAt(seat));
  const recorded = steps.filter(
    (step) =>
      step.programmeId === programmeId &&
      !isListingStep(step) &&
      !TOLD_BY_SEAT.includes(step.stage) &&
      !overruled(step),
  );
  const seated: Step[] = seat ? [{ stage: "enrolled", at: seat.enrolledAt }] : [];
  const ended: Step[] = seat?.endedAt ? [{ stage: SEAT_STAGES[seat.status], at: leftSeatAt(seat) }] : [];
  return [...recorded, ...seated, ...listing, ...ended].sort((a, b) => +a.at - +b.at);
}

/** Leaving wipes the slate. After it only a job counts, until they apply or are admitted again. */
function walk(steps: Step[]): { reached: Set<StageEvent | Stage>; left: Leaving | undefined } {
  const reached = new Set<StageEvent | Stage>();
  let left: Leaving | undefined;
  for (const { stage } of steps) {
    if (WAYS_BACK.includes(stage)) left = undefined;
    if (stage === "admitted" && reached.delete("not_completed")) reached.delete("enrolled");
    if (isLeaving(stage)) {
      reached.clear();
      left = stage;
    } else if (!left || stage === "hired" || stage === "assessed") reached.add(stage);
  }
  return { reached, left };
}

const furthestOf = (reached: Set<StageEvent | Stage>): Stage =>
  STAGE_ORDER.findLast((stage) => reached.has(stage)) ?? "new";

function isAdmittedTo(life: Life, programmeId: string): boolean {
  const { reached, left } = walk(stepsIn(life, programmeId, []));
  return !left && isAdmitted(furthestOf(reached));
}

/** A listing holds until they leave the programme for which it was made. */
function listedFor(life: Life): string | undefined {
  const listing = life.steps.findLast(isListingStep);
  const holds =
    listing?.stage === "available" && walk(stepsIn(life, listing.programmeId, [listing])).reached.has("available");
  return holds ? listing.programmeId : undefined;
}

/** Whoever is enrolled has that programme. A try at another that comes to nothing leaves a job seeker where they were. */
function currentProgramme(life: Life): string {
  const { programmeId, seats } = life;
  const latest = (wanted: SeatStatus): CurrentSeat[] =>
    seats.filter(({ status }) => status === wanted).sort((a, b) => +b.enrolledAt - +a.enrolledAt);
  const running = latest("enrolled");
  if (running[0]) return (running.find((seat) => seat.programmeId === programmeId) ?? running[0]).programmeId;
  const earlier = latest("graduated")[0]?.programmeId ?? listedFor(life) ?? programmeId;
  if (earlier === programmeId) return programmeId;
  return stepsIn(life, programmeId, []).length === 0 || isAdmittedTo(life, programmeId) ? programmeId : earlier;
}

/** Being put down for a programme in which they have done nothing is no way back. */
function leftEverywhere(life: Life): Leaving | undefined {
  const tried = new Set(
    [...life.steps.filter((step) => !isListingStep(step)), ...life.seats].map(({ programmeId }) => programmeId),
  );
  const leavings = [...tried].map((programmeId) => walk(stepsIn(life, programmeId, [])).left);
  return leavings.every(Boolean) ? leavings.at(-1) : undefined;
}

/** The stage is the furthest reached, since somebody may be assessed before applying, or graduate after an interview. */
export function standingOf(life: Life): PersonStanding {
  const programmeId = currentProgramme(life);
  const { reached, left } = walk(stepsIn(life, programmeId, []));
  const barred = left ?? leftEverywhere(life);
  const listed = !barred && listedFor(life) !== undefined;
  if (listed) reached.add("available");
  const furthest = furthestOf(reached);
  return { programmeId, stage: left && furthest !== "hired" ? left : furthest, left: barred, listed };
}

/** @english */
export function listingRefusal({ left }: PersonStanding): string | undefined {
  return (
    left &&
    `They ${left === "withdrew" ? "have withdrawn" : "were not admitted"}, so employers cannot be shown their profile.`
  );
}

export function programmeRefusal(life: Life, programmeId: string, cohort = "a cohort"): string | undefined {
  if (currentProgramme({ ...life, programmeId }) === programmeId) return undefined;
  return life.seats.some(({ status }) => status === "enrolled")
    ? `They are enrolled in ${cohort} of another program. End that enrollment first.`
    : "They were not admitted to that program, so they stay in the one in which they look for work.";
}

/** Whether they are admitted to that programme or further on in it, and were by then. */
export function wasAdmittedBy(life: Life, programmeId: string, instant: Date): boolean {
  return isAdmittedTo(life, programmeId) && stepsIn(life, programmeId, []).some(({ at }) => at <= instant);
}
