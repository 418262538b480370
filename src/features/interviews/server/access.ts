import { and, eq, gt, isNull, or, type SQL, sql } from "drizzle-orm";
import { personWithin } from "~/features/accounts/server/reach";
import type { InterviewState, Side } from "~/features/interviews/labels";
import { may } from "~/platform/permissions";
import type { Actor } from "~/platform/server/context";
import { feedback, interviews } from "./tables";

/** Which interviews an actor may see. A role with no rule sees none. */
export function visibleInterviews(actor: Actor): SQL {
  const { role, candidateId, organizationId } = actor;
  if (may(actor, "hiring.read")) return personWithin(actor, interviews.candidateId);
  if (role === "student" && candidateId)
    return sql`(${eq(interviews.candidateId, candidateId)} and not ${interviews.withheld})`;
  if ((role === "employer" || role === "hr") && organizationId) return eq(interviews.organizationId, organizationId);
  return sql`false`;
}

export function visibleInterview(actor: Actor, id: string): SQL | undefined {
  return and(eq(interviews.id, id), visibleInterviews(actor));
}

/** Waiting for the school's approval or for the candidate to pick a time, or booked and still without feedback. */
export function openInterviews(now: Date): SQL {
  const { status, withheld, lastSlotAt } = interviews;
  return sql`(${status} = 'booked' or ${status} = 'invited' and (${withheld} or ${gt(lastSlotAt, now)}))`;
}

/** A person's open inquiries, and their booked interviews that have not begun. */
export function interviewsToCome(candidateId: string, now: Date): SQL | undefined {
  const { startsAt } = interviews;
  return and(eq(interviews.candidateId, candidateId), openInterviews(now), or(isNull(startsAt), gt(startsAt, now)));
}

/** Joins an interview to the lead interviewer's feedback. */
export const decidingFeedback: SQL | undefined = and(
  eq(feedback.interviewId, interviews.id),
  eq(feedback.deciding, true),
);

export function inState(state: InterviewState, now: Date): SQL {
  const { status, withheld, lastSlotAt } = interviews;
  if (state !== "held" && state !== "expired" && state !== "invited") return eq(status, state);
  return sql`(${status} = 'invited'
    and case when ${withheld} then 'held' when ${lastSlotAt} <= ${now} then 'expired' else 'invited' end = ${state})`;
}

export function sideOf({ role }: Actor): Side {
  return role === "student" ? "candidate" : role === "staff" ? "school" : "employer";
}

export function stateOf(
  { status, withheld, lastSlotAt }: Pick<typeof interviews.$inferSelect, "status" | "withheld" | "lastSlotAt">,
  now: Date,
): InterviewState {
  if (status !== "invited") return status;
  if (withheld) return "held";
  return lastSlotAt <= now ? "expired" : "invited";
}
