import { and, eq, isNotNull, or, type SQL, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import { explainFailure, NOTICES, OUTAGES } from "~/features/moodle/failures";
import type { Scope } from "~/platform/server/context";
import { insertRows, isAnyOf } from "~/platform/server/database/bulk";
import type { Events } from "~/platform/server/events";
import { enqueueEach, type Job } from "~/platform/server/jobs/job";
import type { Pair } from "~/platform/server/merging";
import { saveAccount } from "./accounts";
import { dueAnAccount } from "./claims";
import { reconcile } from "./reconcile";
import { moodleAccounts, moodleAdditions, moodleGrades } from "./tables";

/** One lane for all that calls Moodle: two runs for one person never overlap, and a backlog holds up nothing else. */
export const MOODLE_JOB: Pick<Job, "slow" | "lane" | "explain"> = {
  slow: true,
  lane: "moodle",
  explain(cause) {
    const [code] = /\bmoodle:\w+$/.exec(cause) ?? [];
    return code && explainFailure(code);
  },
};

export const moodleSyncJob: Job = {
  name: "sync-moodle",
  label: "Updating accounts in Moodle",
  ...MOODLE_JOB,
  async run(scope, candidateId) {
    const { moodle } = scope.services.config;
    if (moodle) await reconcile({ ...scope, moodle }, candidateId);
  },
};

export const knownToMoodle: SQL = sql`exists (select from ${moodleAccounts} account where account.candidate_id = candidates.id)`;

/** Queues those of the matching people who have an account or are due one, and returns how many. */
export async function syncMatching(scope: Scope, which: SQL | undefined): Promise<number> {
  if (!scope.services.config.moodle) return 0;
  const concerned = and(which, or(knownToMoodle, await dueAnAccount(scope)));
  const people = await scope.db.select({ id: candidates.id }).from(candidates).where(concerned);
  await enqueueEach(
    scope,
    moodleSyncJob,
    people.map(({ id }) => id),
  );
  return people.length;
}

export async function syncWithMoodle(scope: Scope, candidateIds: string[]): Promise<void> {
  await syncMatching(scope, isAnyOf(candidates.id, candidateIds));
}

/** An account follows a person's name, address, results and seats. */
export async function followPeople(scope: Scope, { ids, aspects }: Events["peopleChanged"]): Promise<void> {
  if (aspects.has("identity") || aspects.has("results") || aspects.has("seats")) await syncWithMoodle(scope, ids);
}

/** For somebody whom an admin adds by hand: they get the programme's course without a pass or a seat. */
export async function addToMoodle(scope: Scope, { candidateId, programmeId }: Events["candidateAdded"]): Promise<void> {
  await scope.db.insert(moodleAdditions).values({ candidateId, programmeId }).onConflictDoNothing();
  await syncWithMoodle(scope, [candidateId]);
}

/**
 * Of two accounts, that under the kept address stays in use. The other is suspended in its courses and keeps its work.
 */
export async function mergeInMoodle(scope: Scope, { kept, other: { id: duplicateId } }: Pair): Promise<string[]> {
  const { db } = scope;
  const candidateId = kept.id;
  const either = isAnyOf(moodleAccounts.candidateId, [candidateId, duplicateId]);
  const [inUse] = await db
    .select()
    .from(moodleAccounts)
    .where(either)
    .orderBy(
      sql`${moodleAccounts.moodleUserId} is null`,
      sql`${moodleAccounts.details}->>'email' is distinct from ${kept.email}`,
      moodleAccounts.spare,
      sql`${moodleAccounts.candidateId} <> ${candidateId}`,
    );
  await db.update(moodleAccounts).set({ candidateId, spare: true }).where(either);
  if (inUse) await saveAccount(scope, inUse, { spare: false });

  const pulled = await db
    .delete(moodleGrades)
    .where(isAnyOf(moodleGrades.candidateId, [candidateId, duplicateId]))
    .returning();
  const ofAccountInUse = pulled.filter((row) => row.candidateId === inUse?.candidateId);
  await insertRows(
    db,
    moodleGrades,
    ofAccountInUse.map((row) => ({ ...row, candidateId })),
  );

  const added = await db.delete(moodleAdditions).where(eq(moodleAdditions.candidateId, duplicateId)).returning();
  for (const row of added)
    await db
      .insert(moodleAdditions)
      .values({ ...row, candidateId })
      .onConflictDoNothing();
  return [];
}

/** For when Moodle has just answered: what an outage put off, or wore out, need not wait any longer. */
export async function resumeSyncs(scope: Scope): Promise<void> {
  const { db } = scope;
  await db.execute(sql`
    select graphile_worker.reschedule_jobs(array(
      select id from graphile_worker.jobs
      where task_identifier = ${moodleSyncJob.name} and split_part(last_error, ' ', 2) = any(${sql.param(OUTAGES)})
    ), run_at => now(), attempts => 0)`);
  // People who were erased while Moodle was not configured have no job.
  const untried = sql`exists (select from ${moodleAccounts} account where account.candidate_id = candidates.id and account.failure is null)`;
  const noticed = sql`exists (select from ${moodleAccounts} account where account.candidate_id = candidates.id and account.failure = any(${sql.param(NOTICES)}))`;
  await syncMatching(scope, or(and(isNotNull(candidates.erasedAt), untried), noticed));
}
