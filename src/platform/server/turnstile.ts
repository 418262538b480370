import PQueue from "p-queue";
import { t } from "~/platform/macros";
import { refusal } from "./errors";

interface Capacity {
  atOnce: number;
  /** So many may always wait, however slowly the line moves. */
  roomFor: number;
  /** While the line is longer and its first has waited this long, newcomers are asked to come back. */
  patienceMs: number;
}

/** Work that takes this long is waiting for a lock, and gives up its place. */
const STUCK_MS = 1000;

/** Lets a few through at a time, so that a crowd leaves the processor and the connections to those who are in already. */
export function turnstile({
  atOnce,
  roomFor,
  patienceMs,
}: Capacity): <Result>(work: () => Promise<Result>) => Promise<Result> {
  const queue = new PQueue({ concurrency: atOnce });
  const arrivals: number[] = [];
  return async (work) => {
    const now = performance.now();
    if (arrivals.length >= roomFor && now - (arrivals[0] ?? now) > patienceMs)
      throw refusal(429, "BUSY", t`Many people are starting right now. Please wait a moment and try again.`);
    arrivals.push(now);
    // The work itself runs here, and not in the queue, where it would speak the language of whoever went before.
    const leave = await new Promise<() => void>((enter) => void queue.add(() => new Promise<void>(enter)));
    arrivals.shift();
    const stuck = setTimeout(leave, STUCK_MS);
    return work().finally(() => {
      clearTimeout(stuck);
      leave();
    });
  };
}
