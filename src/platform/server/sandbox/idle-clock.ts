import { readdirSync, readFileSync } from "node:fs";

/** Bounds a program that stays busy by starting new processes, each with fresh processor time. */
const MOST_TIMES_OVER = 4;

/** Whether a thread of the process or of a descendant has a processor or waits for one. Only Linux tells. */
function isRunnable(pid: string): boolean {
  try {
    return readdirSync(`/proc/${pid}/task`).some((thread) => {
      const read = (name: string): string => readFileSync(`/proc/${pid}/task/${thread}/${name}`, "utf8");
      const status = read("stat");
      // The state follows the name, which may hold brackets itself.
      if (status.startsWith(") R", status.lastIndexOf(")"))) return true;
      return read("children").split(" ").filter(Boolean).some(isRunnable);
    });
  } catch {
    return false;
  }
}

/**
 * Calls `expire` once the process has slept for `seconds`. Waiting for a processor does not count, so that a busy
 * server fails no right answer. Returns what stops the clock.
 */
export function startIdleClock(pid: number | undefined, seconds: number, expire: () => void): () => void {
  let elapsed = 0;
  let idle = 0;
  const timer = setInterval(() => {
    elapsed += 1;
    if (!isRunnable(String(pid))) idle += 1;
    if (idle >= seconds || elapsed >= MOST_TIMES_OVER * seconds) expire();
  }, 1000);
  return () => clearInterval(timer);
}
