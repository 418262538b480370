import { DAY_MS } from "~/platform/durations";
import type { Step } from "./plan-schemas";

// What each kind of step waits for.

/** `meeting` is a booked time. Once that has passed, the school has to say whether they came. */
type Party = "applicant" | "school" | "meeting";

export interface StepMeeting {
  stepId: string;
  status: "booked" | "attended" | "no_show" | "canceled";
  startsAt: Date;
  bookedAt: Date;
  endedAt: Date | null;
}

export interface SentDocument {
  stepId: string;
  itemId: string;
  state: "sent" | "accepted" | "returned";
  sentAt: Date;
  checkedAt: Date | null;
}

/** All that has happened in one person's present try at one program, oldest first. */
export interface Work {
  documents: SentDocument[];
  reviews: { stepId: string; scoredAt: Date | null; withdrawnAt: Date | null }[];
  meetings: StepMeeting[];
}

export interface Wait {
  on: Party;
  /** If it is later than the step's beginning. */
  since?: Date | undefined;
  meetingAt?: Date;
}

export function latestOf(times: (Date | null | undefined)[]): Date | undefined {
  const known = times.flatMap((time) => (time ? +time : []));
  return known.length > 0 ? new Date(Math.max(...known)) : undefined;
}

/** An accepted one stands, as it may beside another after a merge. */
export function documentFor<Sent extends SentDocument>(all: Sent[], stepId: string, itemId: string): Sent | undefined {
  const sent = all.filter((one) => one.stepId === stepId && one.itemId === itemId);
  return sent.find(({ state }) => state === "accepted") ?? sent.at(-1);
}

function forDocuments(step: Step, { documents }: Work): Wait | undefined {
  const sent = step.documents.map(({ id }) => documentFor(documents, step.id, id));
  if (sent.every((one) => one?.state === "accepted")) return undefined;
  const owed = sent.filter((one) => !one || one.state === "returned");
  return owed.length > 0
    ? { on: "applicant", since: latestOf(owed.map((one) => one?.checkedAt)) }
    : { on: "school", since: latestOf(sent.map((one) => one?.sentAt)) };
}

function forMeeting(step: Step, { meetings }: Work): Wait | undefined {
  const own = meetings.filter(({ stepId }) => stepId === step.id);
  if (own.some(({ status }) => status === "attended")) return undefined;
  const booked = own.find(({ status }) => status === "booked");
  return booked
    ? { on: "meeting", since: booked.bookedAt, meetingAt: booked.startsAt }
    : { on: "applicant", since: latestOf(own.map(({ endedAt }) => endedAt)) };
}

function forReviews(step: Step, { reviews }: Work): Wait | undefined {
  const assigned = reviews.filter(({ stepId, withdrawnAt }) => stepId === step.id && !withdrawnAt);
  return assigned.length >= step.reviewers && assigned.every(({ scoredAt }) => scoredAt) ? undefined : { on: "school" };
}

/** Undefined once it is done. The form and the assessment have rules of their own. */
export function waitAt(step: Step, work: Work): Wait | undefined {
  if (step.kind === "documents") return forDocuments(step, work);
  return step.kind === "review" ? forReviews(step, work) : forMeeting(step, work);
}

export const REMINDER_DAYS = [3, 7];

/** The word that it is their turn, and then the reminders. After a stoppage only the latest is worth sending. */
export function dueNudge(since: Date, now: Date): Date {
  return new Date(+since + (REMINDER_DAYS.findLast((days) => +since + days * DAY_MS <= +now) ?? 0) * DAY_MS);
}
