import { EventEmitter } from "node:events";
import { lt, sql } from "drizzle-orm";
import { Logger, type RunnerOptions, type Task, type WorkerEvents, type WorkerPool } from "graphile-worker";
import * as z from "zod";
import { type Services, scopeOf } from "~/platform/server/context";
import { createPool, type Database, onlyRow } from "~/platform/server/database/connection";
import { jobsOfAll } from "~/platform/server/feature";
import { describeError } from "~/platform/server/logger";
import { metLock } from "~/platform/server/outages";
import { jobWorkers } from "~/platform/server/tables";
import { housekeepingJob } from "./housekeeping";
import type { Job } from "./job";
import { enqueue } from "./job";
import { runLastingly } from "./lasting-runner";

/** Two more than there are lanes, so that jobs without one always find a worker. */
const CONCURRENCY = 15;
const PUT_OFF_MS = 3000;
const HEARTBEAT_MS = 10_000;
const LANE_RELEASE_MS = 50;
const UNSEEN_FOR = sql`interval '10 seconds'`;

const SILENT_FOR = sql`interval '60 seconds'`;

/**
 * Every new job causes a poll, for which the planner would read all the jobs that are not yet due.
 * A scan that cannot be avoided then looks so costly that it would be compiled.
 */
const POLL_BY_INDEX = "set enable_seqscan = off; set jit = off";

/** The library's own lines quote error messages, which may hold personal data. */
export const silentWorkerLogger: Logger = new Logger(() => () => {});

export interface Worker {
  stop(): Promise<void>;
}

const payload = z.object({ id: z.string().default("") });

/** `held` has the jobs that are running, or whose outcomes may still be on their way. */
function toTask(services: Services, job: Job, held: Map<string, object>): Task {
  return async (given, helpers) => {
    const [scope, { id }] = [{ ...scopeOf(services), db: services.databases.jobs }, payload.parse(given)];
    const turn = {};
    held.set(helpers.job.id, turn);
    try {
      await job.run(scope, id);
    } catch (error) {
      if (metLock(error)) return enqueue(scopeOf(services), job, id, new Date(Date.now() + PUT_OFF_MS));
      services.log.error({ error, job: job.name, attempt: helpers.job.attempts }, "job failed");
      // The queue stores the message of what is thrown.
      const { type, code, cause } = describeError(error);
      throw new Error([type, code ?? cause?.code].filter(Boolean).join(" "));
    } finally {
      setTimeout(() => held.get(helpers.job.id) === turn && held.delete(helpers.job.id), HEARTBEAT_MS).unref();
    }
  };
}

/** Left alone, a killed worker's jobs would stay locked for four hours. */
export async function releaseSilentWorkers(db: Database): Promise<void> {
  await db.delete(jobWorkers).where(lt(jobWorkers.seenAt, sql`now() - ${SILENT_FOR}`));
  await db.execute(sql`
    select graphile_worker.force_unlock_workers(array_agg(distinct locked_by))
    from graphile_worker.jobs
    where locked_at < now() - ${SILENT_FOR} and locked_by not in (select id from ${jobWorkers})
    having count(*) > 0`);
}

/** When the database falls between handing out a job and saying so, a living worker holds one that it has never seen. */
async function releaseUnseenJobs(db: Database, workerIds: string[], held: Map<string, object>): Promise<void> {
  // Fixed before `held` is read, or a job that began while the update waited for a connection would look unseen.
  const { rows } = await db.execute<{ before: string }>(sql`select (now() - ${UNSEEN_FOR})::text as before`);
  await db.execute(sql`
    update graphile_worker._private_jobs set locked_at = null, locked_by = null
    where locked_by = any(${sql.param(workerIds)}) and locked_at < ${onlyRow(rows).before}
      and id::text <> all(${sql.param([...held.keys()])})`);
}

/** A lane stays locked after its job is freed, or is finished by a worker that no longer held it. */
async function releaseIdleLanes(db: Database): Promise<void> {
  await db.execute(sql`
    update graphile_worker._private_job_queues lane set locked_at = null, locked_by = null
    where locked_at < now() - ${UNSEEN_FOR}
      and not exists (select from graphile_worker._private_jobs where job_queue_id = lane.id and locked_at is not null)`);
}

/**
 * A worker looks for its next job before its last has been marked done, finds that job's lane still locked, and sleeps
 * for seconds. Unwoken, a lane would do about one job a second.
 */
function keepLanesMoving(events: WorkerEvents): void {
  // Waking a pool that is shutting down throws.
  const stopped = new WeakSet<WorkerPool>();
  for (const name of ["pool:gracefulShutdown", "pool:forcefulShutdown"] as const) {
    events.on(name, ({ workerPool }) => stopped.add(workerPool));
  }
  events.on("job:complete", ({ job, worker: { workerPool } }) => {
    if (job.job_queue_id === null) return;
    setTimeout(() => stopped.has(workerPool) || workerPool.nudge(1), LANE_RELEASE_MS).unref();
  });
}

export async function startWorker(services: Services, databaseUrl: string): Promise<Worker> {
  const { db, log } = services;

  // Those of replaced runners too, so that the jobs that they left locked are freed as unseen ones.
  const workerIds: string[] = [];
  const held = new Map<string, object>();
  // Two connections listen, and the rest fetch and finish jobs.
  const pgPool = createPool(databaseUrl, log, { size: 5, statement: 30, lock: 30, idle: 30 }, POLL_BY_INDEX);
  function startRunner(jobs: Job[], options: RunnerOptions): Promise<Worker> {
    const events: WorkerEvents = new EventEmitter();
    events.on("pool:create", ({ workerPool }) => void workerIds.push(workerPool.id));
    keepLanesMoving(events);
    const taskList = Object.fromEntries(jobs.map((job) => [job.name, toTask(services, job, held)]));
    const shared = { pgPool, concurrency: CONCURRENCY, noHandleSignals: true, logger: silentWorkerLogger };
    return runLastingly({ ...shared, ...options, events, taskList }, log);
  }
  const all = jobsOfAll(services.features);
  const runners = [
    await startRunner(
      all.filter(({ lanePerId }) => !lanePerId),
      { crontab: `17 * * * * ${housekeepingJob.name} ?max=3` },
    ),
    await startRunner(
      all.filter(({ lanePerId }) => lanePerId),
      { parsedCronItems: [], pollInterval: 10_000 },
    ),
  ];

  async function beat(): Promise<void> {
    try {
      await db
        .insert(jobWorkers)
        .values(workerIds.map((id) => ({ id })))
        .onConflictDoUpdate({ target: jobWorkers.id, set: { seenAt: sql`now()` } });
      await releaseSilentWorkers(db);
      await releaseUnseenJobs(db, workerIds, held);
      await releaseIdleLanes(db);
    } catch (error) {
      log.warn({ error }, "worker heartbeat failed");
    }
  }
  await beat();
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  return {
    async stop() {
      await Promise.all(runners.map((runner) => runner.stop()));
      clearInterval(heartbeat);
      await pgPool.end();
    },
  };
}
