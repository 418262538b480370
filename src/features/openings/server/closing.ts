import type { SQL } from "drizzle-orm";
import { and, eq, inArray, isNull, or } from "drizzle-orm";
import { lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { processBetween } from "~/features/interviews/server/processes";
import { applicationState } from "~/features/openings/application-rules";
import type { ApplicationEnding } from "~/features/openings/labels";
import { withFilled } from "~/features/talent/server/requirements";
import { requirements } from "~/features/talent/server/tables";
import { idsOf } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { updateRow } from "~/platform/server/database/rows";
import type { Job } from "~/platform/server/jobs/job";
import { enqueueEach } from "~/platform/server/jobs/job";
import { hiresAmong } from "./hires";
import { mailApplicationAnswer } from "./mail";
import type { PostingDetails } from "./posting-details";
import { findPosting } from "./posting-details";
import { type JobApplicationRow, jobApplications, postings } from "./tables";

// How applications end, so that nobody is left without an answer.

export const isLive: SQL = isNull(jobApplications.endedAt);

/** Their people must be locked. */
export async function endApplications(
  { db, now }: TransactionScope,
  ids: string[],
  ending: ApplicationEnding,
  answer: string | null = null,
): Promise<void> {
  if (ids.length > 0)
    await db
      .update(jobApplications)
      .set({ endedAt: now, ending, answer })
      .where(and(isAnyOf(jobApplications.id, ids), isLive));
}

/** A job tells the applicants, since each has to be locked before the posting is. */
export async function closePostings(scope: TransactionScope, which: SQL | undefined, because?: string): Promise<void> {
  const closed = await scope.db
    .update(postings)
    .set({ closedAt: scope.now, closedBecause: because || null })
    .where(and(which, isNull(postings.closedAt)))
    .returning();
  await enqueueEach(scope, settlePostingJob, idsOf(closed));
}

/** @english */
async function closeIfOver(scope: TransactionScope, id: string): Promise<PostingDetails> {
  const which = eq(postings.id, id);
  await scope.db.select({ id: postings.id }).from(postings).where(which).for("no key update");
  const { state, requirementId, closedAt } = await findPosting(scope, which);
  const behind = requirementId
    ? await scope.db.select().from(requirements).where(eq(requirements.id, requirementId))
    : [];
  const isFilled = (await withFilled(scope, behind)).some(({ filled, openings }) => filled >= openings);
  if (!closedAt && (isFilled || state === "closed"))
    await updateRow(scope.db, postings, id, {
      closedAt: scope.now,
      closedBecause: isFilled ? "Every opening is filled." : null,
    });
  return findPosting(scope, which);
}

/** Somebody whom the company is interviewing hears from it there. If that comes to nothing, a later run tells them. */
async function answerIfWaiting(
  scope: TransactionScope,
  job: PostingDetails,
  { id, candidateId }: JobApplicationRow,
): Promise<void> {
  const [person] = await lockCandidates(scope, eq(candidates.id, candidateId));
  const [application] = await scope.db
    .select()
    .from(jobApplications)
    .where(and(eq(jobApplications.id, id), isLive));
  if (
    !person ||
    !application ||
    applicationState(application, await processBetween(scope, application), scope.now) !== "waiting"
  )
    return;
  // A job outside the field changes no stage, so no event has told of it.
  if ((await hiresAmong(scope, [application])).has(id)) return endApplications(scope, [id], "hired");
  await endApplications(scope, [id], "closed");
  await mailApplicationAnswer(scope, person, { ...job, title: application.title }, "closed", null);
}

export const settlePostingJob: Job = {
  name: "settle-posting",
  label: "Closing posted jobs",
  async run(outer, id) {
    const job = await inTransaction(outer, (scope) => closeIfOver(scope, id));
    if (!job.closedAt) return;
    for (const application of await outer.db
      .select()
      .from(jobApplications)
      .where(and(eq(jobApplications.postingId, id), isLive)))
      await inTransaction(outer, (scope) => answerIfWaiting(scope, job, application));
  },
};

export async function settlePostings(scope: Scope): Promise<void> {
  const { db } = scope;
  const awaited = db.select({ id: jobApplications.postingId }).from(jobApplications).where(isLive);
  const due = await db
    .select({ id: postings.id })
    .from(postings)
    .where(or(isNull(postings.closedAt), inArray(postings.id, awaited)));
  for (const { id } of due) await settlePostingJob.run(scope, id);
}
