import { sql } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";
import { placeholders, prepared } from "~/platform/server/database/prepared";

/** A job may run more than once. Its payload is one id, so the queue never holds personal data. */
export interface Job {
  name: string;
  /** What admins read when it fails. */
  label: string;
  /** Puts into words a failure that is particular to this job. */
  explain?(cause: string): string | undefined;
  /** Runs after all other jobs and one at a time, so that a backlog of it never holds up mail. */
  slow?: true;
  /** Slow jobs wait only for those of the same lane. */
  lane?: string;
  run(scope: Scope, id: string): Promise<void>;
}

const addJobs = prepared((db) => {
  const { name, ids, runAt, lane, priority } = placeholders("name", "ids", "runAt", "lane", "priority");
  return db
    .select({
      added: sql`(graphile_worker.add_job(${name}, json_build_object('id', id), run_at => ${runAt}::timestamptz,
        queue_name => ${lane}::text, priority => ${priority}::int)).id`,
    })
    .from(sql`unnest((select ${ids}::text[])) id`);
});

/** Queued through the caller's transaction: the jobs exist exactly when the write that needs them does. */
export async function enqueueEach({ db }: Scope, job: Job, ids: string[], runAt?: Date): Promise<void> {
  const place = job.slow ? { lane: job.lane ?? "slow", priority: 10 } : { lane: null, priority: 0 };
  await addJobs(db, { name: job.name, ids, runAt: runAt ?? null, ...place });
}

export function enqueue(scope: Scope, job: Job, id: string, runAt?: Date): Promise<void> {
  return enqueueEach(scope, job, [id], runAt);
}
