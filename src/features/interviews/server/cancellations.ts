import { and, eq, gt, isNull, or, sql } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";
import type { Events } from "~/platform/server/events";
import { openInterviews } from "./access";
import { findDetails } from "./details";
import { mailCancellation } from "./mail";
import { attendances, interviews } from "./tables";

/** Interviews that have taken place stay. The employer is not told why. */
export async function cancelOnWithdrawal(
  scope: Scope,
  { candidateId, status }: Events["enrolmentChanged"],
): Promise<void> {
  if (status !== "withdrawn") return;
  const { db, now } = scope;
  const toCome = or(isNull(interviews.startsAt), gt(interviews.startsAt, now));
  const cancelled = await db
    .update(interviews)
    .set({ status: "cancelled", sequence: sql`${interviews.sequence} + 1` })
    .where(and(eq(interviews.candidateId, candidateId), openInterviews(now), toCome))
    .returning({ id: interviews.id });
  for (const { id } of cancelled) {
    await db.delete(attendances).where(eq(attendances.interviewId, id));
    await mailCancellation(scope, await findDetails(scope, eq(interviews.id, id)));
  }
}
