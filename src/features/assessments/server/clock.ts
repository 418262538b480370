import { and, eq, isNull } from "drizzle-orm";
import * as z from "zod";
import { extraTimeInput } from "~/features/assessments/admin-schemas";
import { findCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { lockCandidate } from "~/features/candidates/server/locks";
import { MINUTE_MS } from "~/platform/durations";
import { byId, DONE, done } from "~/platform/fields";
import { inTransaction, type Scope } from "~/platform/server/context";
import type { Database } from "~/platform/server/database/connection";
import { mergeEdit } from "~/platform/server/edits";
import { enqueue, type Job } from "~/platform/server/jobs/job";
import { procedure } from "~/platform/server/procedure";
import { type AttemptRow, closingTime, liveAttempt, lockAttempt, ranOut } from "./access";
import { handIn } from "./results";
import { attempts, extraTime } from "./tables";
import { readVersion } from "./versions";

/** Marks an attempt whose browser is gone. Saves are refused by the deadline itself, whenever this runs. */
export const closeAttemptJob: Job = {
  name: "close-attempt",
  label: "Closing assessments whose time is up",
  run: (outer, id) =>
    inTransaction(outer, async (scope) => {
      const locked = await lockAttempt(scope, liveAttempt(id));
      if (!locked?.attempt.deadline) return;
      if (ranOut(locked.attempt, scope.now)) await handIn(scope, locked);
      else await enqueue(scope, closeAttemptJob, id, closingTime(locked.attempt.deadline));
    }),
};

async function extraMinutesOf(db: Database, candidateId: string): Promise<number> {
  const [granted] = await db.select().from(extraTime).where(eq(extraTime.candidateId, candidateId));
  return granted?.minutes ?? 0;
}

/** From the version's limit and the person's extra time. */
export async function setDeadline(scope: Scope, attempt: AttemptRow): Promise<AttemptRow> {
  const { timeLimitMinutes } = await readVersion(scope.db, attempt.versionId);
  if (timeLimitMinutes === null) return attempt;
  const minutes = timeLimitMinutes + (await extraMinutesOf(scope.db, attempt.candidateId));
  const deadline = new Date(attempt.startedAt.getTime() + minutes * MINUTE_MS);
  await scope.db.update(attempts).set({ deadline }).where(eq(attempts.id, attempt.id));
  await enqueue(scope, closeAttemptJob, attempt.id, closingTime(deadline));
  return { ...attempt, deadline };
}

export const getExtraTime = procedure({
  access: ["admissions.decide"],
  route: "GET /candidates/{id}/extra-time",
  summary: "Read a person's extra time",
})
  .input(byId)
  .output(z.object({ minutes: z.int() }))
  .handler(async ({ input, context }) => ({
    minutes: await extraMinutesOf(context.db, (await findCandidate(context, input.id)).id),
  }));

export const setExtraTime = procedure({
  access: ["admissions.decide"],
  route: "PUT /candidates/{id}/extra-time",
  summary: "Set the minutes that a person gets on top of any time limit, also in an attempt under way",
  audit: "extra_time.set",
})
  .input(extraTimeInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, now } = context;
    const candidateId = input.id;
    await lockCandidate(context, visibleCandidate(context.actor, candidateId));
    context.about({ candidateId });
    const { minutes } = mergeEdit(input, { minutes: await extraMinutesOf(db, candidateId) });
    await db
      .insert(extraTime)
      .values({ candidateId, minutes })
      .onConflictDoUpdate({ target: extraTime.candidateId, set: { minutes } });
    const live = await db
      .select()
      .from(attempts)
      .where(and(eq(attempts.candidateId, candidateId), isNull(attempts.submittedAt), isNull(attempts.setAsideAt)));
    for (const attempt of live) if (!ranOut(attempt, now)) await setDeadline(context, attempt);
    return DONE;
  });
