import { setTimeout as sleep } from "node:timers/promises";
import { type RunnerOptions, run, type WorkerEvents } from "graphile-worker";
import type { Logger } from "pino";

const RESTART_AFTER_MS = 1000;

/** How long a runner whose jobs have all ended gets to record their outcomes. */
const LAST_WRITES_MS = 2000;

/**
 * By default the library records a job's outcome without waiting for it, and a database that is away just then ends
 * the process with an unhandled rejection. Batching makes it stop the runner instead.
 */
const STOP_ON_LOST_OUTCOME = { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } };

const JOBS_ENDED = ["pool:gracefulShutdown:complete", "pool:gracefulShutdown:error"] as const;

type Options = RunnerOptions & { events: WorkerEvents };

/** After losing several outcomes the library miscounts them, and its own promise never settles. `ended` always does. */
async function startRunner(options: Options): Promise<{ ended: Promise<void>; halt(): void }> {
  const runner = await run({ ...options, preset: STOP_ON_LOST_OUTCOME });
  // Stopping a runner that has stopped is an error.
  const halt = (): void => void runner.stop().catch(() => {});
  const overdue = new Promise<void>((resolve) => {
    function jobsEnded(): void {
      for (const name of JOBS_ENDED) options.events.off(name, jobsEnded);
      setTimeout(resolve, LAST_WRITES_MS).unref();
    }
    for (const name of JOBS_ENDED) options.events.on(name, jobsEnded);
  });
  return { halt, ended: Promise.race([runner.promise, overdue]).finally(halt) };
}

/** Replaces a runner that stops by itself. The jobs that it held stay locked, for the caller to release. */
export async function runLastingly(options: Options, log: Logger): Promise<{ stop(): Promise<void> }> {
  let runner: Awaited<ReturnType<typeof startRunner>> | undefined = await startRunner(options);
  let stopping = false;

  async function supervise(): Promise<void> {
    await runner?.ended;
    while (!stopping) {
      log.warn("job worker stopped, and is being started again");
      await sleep(RESTART_AFTER_MS);
      runner = await startRunner(options).catch(() => undefined);
      if (stopping) runner?.halt();
      await runner?.ended;
    }
  }
  const supervision = supervise();
  return {
    stop() {
      stopping = true;
      runner?.halt();
      return supervision;
    },
  };
}
