import type { Process } from "~/features/interviews/process";
import { inquiryRefusal, roundRefusal, settlingRefusal, verdictRefusal } from "~/features/interviews/process";
import type { Interview } from "~/features/interviews/schemas";
import { t } from "~/platform/macros";
import { fullName } from "~/platform/names";
import { may } from "~/platform/permissions";
import type { Actor, ActorScope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { stateOf } from "./access";
import type { Details } from "./details";
import { isBookable, panelOf, slotOf, wasDecidedEarly } from "./details";
import { processesOf } from "./processes";

const arranges = (actor: Actor): boolean => actor.role === "employer" || may(actor, "hiring.manage");

const hasSay = (actor: Actor): boolean => actor.role === "student" || arranges(actor);

/** The first choice of a time is the candidate's, unless the school makes it for them. */
export function mayBook(details: Details, actor: Actor, now: Date): boolean {
  return hasSay(actor) && isBookable(details, now) && (actor.role !== "employer" || details.status === "booked");
}

export function mayCancel(details: Details, actor: Actor, now: Date): boolean {
  const state = stateOf(details, now);
  return (hasSay(actor) && isBookable(details, now)) || (arranges(actor) && (state === "held" || state === "booked"));
}

export function newTimesRefusal(details: Details, process: Process, now: Date): string | undefined {
  const state = stateOf(details, now);
  if (state !== "invited" && state !== "expired" && state !== "booked")
    return t`This interview can no longer be changed.`;
  return roundRefusal(process, details.id) ?? (state === "expired" ? inquiryRefusal(process) : undefined);
}

function permissions(details: Details, process: Process, actor: Actor, now: Date): Interview["can"] {
  const state = stateOf(details, now);
  const leads = actor.id === details.interviewerId;
  return {
    book: mayBook(details, actor, now),
    offerAgain: arranges(actor) && !newTimesRefusal(details, process, now),
    cancel: mayCancel(details, actor, now),
    approve: may(actor, "hiring.manage") && state === "held",
    giveFeedback:
      (state === "no_show" && leads && !verdictRefusal(process, details.id)) ||
      ((state === "booked" || state === "completed") && panelOf(details).some(({ id }) => id === actor.id)),
    settle: leads && !settlingRefusal(process, details.id, now),
  };
}

export async function presentInterviews(scope: ActorScope, rounds: Details[]): Promise<Interview[]> {
  const { actor, now } = scope;
  const processFor = await processesOf(scope, rounds);
  return rounds.map((details) => {
    const [process, end] = [processFor(details), slotOf(details)?.end];
    return {
      ...details,
      state: stateOf(details, now),
      over: details.status === "booked" && end !== undefined && end <= now,
      decidedEarly: wasDecidedEarly(details),
      candidate: { id: details.candidateId, name: fullName(details.candidate) },
      ...(actor.role === "student" ? { decision: null, process: null } : { process: process.state }),
      can: permissions(details, process, actor, now),
    };
  });
}

export async function presentInterview(scope: ActorScope, details: Details): Promise<Interview> {
  return onlyRow(await presentInterviews(scope, [details]));
}
