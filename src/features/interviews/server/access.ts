import { and, eq, gt, or, type SQL, sql } from "drizzle-orm";
import type { Actor } from "~/platform/server/context";
import { interviews } from "./tables";

/** Which interviews an actor may see. A role with no rule sees none. */
export function visibleInterviews({ role, candidateId, organizationId }: Actor): SQL {
  if (role === "admin") return sql`true`;
  if (role === "student" && candidateId) return eq(interviews.candidateId, candidateId);
  if ((role === "employer" || role === "hr") && organizationId) return eq(interviews.organizationId, organizationId);
  return sql`false`;
}

export function visibleInterview(actor: Actor, id: string): SQL | undefined {
  return and(eq(interviews.id, id), visibleInterviews(actor));
}

/** Waiting for the candidate to pick a time, or booked and still without feedback. */
export function openInterviews(now: Date): SQL | undefined {
  return or(eq(interviews.status, "booked"), and(eq(interviews.status, "invited"), gt(interviews.lastSlotAt, now)));
}
