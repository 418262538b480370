import { sql } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";

/** A job may run more than once. Its payload is one id, so the queue never holds personal data. */
export interface Job {
  name: string;
  /** Runs after all other jobs and one at a time, so that a backlog of it never holds up mail. */
  slow?: true;
  /** Slow jobs wait only for those of the same lane. */
  lane?: string;
  run(scope: Scope, id: string): Promise<void>;
}

/** Queued through the caller's transaction: the jobs exist exactly when the write that needs them does. */
export async function enqueueEach({ db }: Scope, job: Job, ids: string[], runAt?: Date): Promise<void> {
  await db.execute(
    sql`select graphile_worker.add_job(${job.name}, json_build_object('id', id), run_at => ${runAt ?? null}::timestamptz,
      queue_name => ${job.slow ? (job.lane ?? "slow") : null}::text, priority => ${job.slow ? 10 : 0}::int)
      from unnest(${sql.param(ids)}::text[]) id`,
  );
}

export function enqueue(scope: Scope, job: Job, id: string, runAt?: Date): Promise<void> {
  return enqueueEach(scope, job, [id], runAt);
}
