import { and, eq, getTableColumns, gt, or, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import { processesOf } from "~/features/interviews/server/processes";
import { endingBy } from "~/features/openings/application-rules";
import type { TransactionScope } from "~/platform/server/context";
import { preparedForIds } from "~/platform/server/database/prepared";
import { updateRow } from "~/platform/server/database/rows";
import type { Events } from "~/platform/server/events";
import { enqueue } from "~/platform/server/jobs/job";
import { endApplications, isLive, settlePostingJob } from "./closing";
import { hiresAmong, isOffTheMarket } from "./hires";
import { findPosting } from "./posting-details";
import { type JobApplicationRow, jobApplications, postings } from "./tables";

/** Those that go on, and those whose ending can be undone. */
const followedAmong = preparedForIds((db, among) =>
  db
    .select({ ...getTableColumns(jobApplications), off: isOffTheMarket })
    .from(jobApplications)
    .innerJoin(candidates, eq(candidates.id, jobApplications.candidateId))
    .where(and(among(jobApplications.candidateId), sql`(${isLive} or ${jobApplications.ending} in ('gone', 'hired'))`)),
);

/** Where the job is still to be had, and they have not applied for it again. */
async function revive(
  scope: TransactionScope,
  { id, postingId, candidateId, appliedAt }: JobApplicationRow,
): Promise<void> {
  const { db } = scope;
  const again = and(
    eq(jobApplications.postingId, postingId),
    eq(jobApplications.candidateId, candidateId),
    or(isLive, gt(jobApplications.appliedAt, appliedAt)),
  );
  if (
    (await findPosting(scope, eq(postings.id, postingId))).state !== "closed" &&
    !(await db.$count(jobApplications, again))
  )
    await updateRow(db, jobApplications, id, { endedAt: null, ending: null });
}

/** A decision after an interview, a job and leaving the school each end an application, and an Undo brings it back. */
export async function followApplicants(scope: TransactionScope, { ids }: Events["peopleChanged"]): Promise<void> {
  const followed = await followedAmong(scope.db, ids);
  if (followed.length === 0) return;
  const [processOf, hires] = [
    await processesOf(scope, followed),
    await hiresAmong(
      scope,
      followed.filter(({ ending }) => ending !== "gone"),
    ),
  ];
  for (const application of followed) {
    const { id, ending, off, postingId } = application;
    const process = processOf(application);
    const isGone = off || process.state === "hired";
    if (ending === "hired" && !hires.has(id)) await updateRow(scope.db, jobApplications, id, { ending: "over" });
    if (ending === "gone" && !isGone) await revive(scope, application);
    const due = hires.has(id) ? "hired" : isGone ? "gone" : endingBy(application, process);
    if (ending || !due) continue;
    await endApplications(scope, [id], due);
    // A hire may have filled it.
    await enqueue(scope, settlePostingJob, postingId);
  }
}
