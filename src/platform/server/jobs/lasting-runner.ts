import { setTimeout as sleep } from "node:timers/promises";
import { type Runner, type RunnerOptions, run } from "graphile-worker";
import type { Logger } from "pino";

const RESTART_AFTER_MS = 1000;

/**
 * By default the library records a job's outcome without waiting for it, and a database that is away just then ends
 * the process with an unhandled rejection. Batching makes it stop the runner instead.
 */
const STOP_ON_LOST_OUTCOME = { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } };

/** Replaces a runner that stops by itself. The jobs that it held are released like those of a killed process. */
export async function runLastingly(options: RunnerOptions, log: Logger): Promise<{ stop(): Promise<void> }> {
  const start = (): Promise<Runner> => run({ ...options, preset: STOP_ON_LOST_OUTCOME });
  let runner: Runner | undefined = await start();
  let stopping = false;
  // Stopping a runner that has stopped is an error.
  const halt = (): Promise<void> | undefined => runner?.stop().catch(() => {});

  async function supervise(): Promise<void> {
    await runner?.promise;
    while (!stopping) {
      log.warn("job worker stopped, and is being started again");
      await sleep(RESTART_AFTER_MS);
      runner = await start().catch(() => undefined);
      if (stopping) await halt();
      await runner?.promise;
    }
  }
  const supervision = supervise();
  return {
    async stop() {
      stopping = true;
      await Promise.all([halt(), supervision]);
    },
  };
}
