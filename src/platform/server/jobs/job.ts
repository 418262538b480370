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
  /** Runs after the jobs that are not slow. */
  slow?: true;
  /** The jobs of a lane run one at a time, so that a backlog or a silent server takes up one worker only. */
  lane?: string;
  /** Spreads the jobs over so many lanes, where their order does not matter. */
  laneCount?: number;
  /** Each id has a lane of its own. Since those are many, these jobs have workers of their own too. */
  lanePerId?: true;
  run(scope: Scope, id: string): Promise<void>;
}

const addJobs = prepared((db) => {
  const { name, ids, runAt, lane, perId, laneCount, priority } = placeholders(
    "name",
    "ids",
    "runAt",
    "lane",
    "perId",
    "laneCount",
    "priority",
  );
  return db
    .select({
      added: sql`(graphile_worker.add_job(${name}, json_build_object('id', id), run_at => ${runAt}::timestamptz,
        queue_name => ${lane}::text || case when ${perId} then ' ' || id
          else coalesce(' ' || abs(hashtext(id) % ${laneCount}::int), '') end, priority => ${priority}::int)).id`,
    })
    .from(sql`unnest((select ${ids}::text[])) id`);
});

/** Queued through the caller's transaction: the jobs exist exactly when the write that needs them does. */
export async function enqueueEach({ db }: Scope, job: Omit<Job, "run">, ids: string[], runAt?: Date): Promise<void> {
  const place = {
    lane: job.lane ?? null,
    perId: job.lanePerId ?? false,
    laneCount: job.laneCount ?? null,
    priority: job.slow ? 10 : 0,
  };
  await addJobs(db, { name: job.name, ids, runAt: runAt ?? null, ...place });
}

export function enqueue(scope: Scope, job: Omit<Job, "run">, id: string, runAt?: Date): Promise<void> {
  return enqueueEach(scope, job, [id], runAt);
}
