import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { turnstile } from "./turnstile";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const lasting = (ms: number) => () => new Promise((done) => setTimeout(done, ms, "in"));

test("a class that presses at once all gets in, a few at a time", async () => {
  const enter = turnstile({ atOnce: 3, roomFor: 5, patienceMs: 2000 });
  let [inside, most] = [0, 0];
  async function work() {
    most = Math.max(most, ++inside);
    return lasting(50)().finally(() => inside--);
  }
  const all = Promise.all(Array.from({ length: 200 }, () => enter(work)));
  await vi.runAllTimersAsync();
  expect([await all, most]).toEqual([Array(200).fill("in"), 3]);
});

test("nobody is turned away while the line has room, however slowly it moves", async () => {
  const enter = turnstile({ atOnce: 1, roomFor: 5, patienceMs: 2000 });
  const join = (people: number) => Array.from({ length: people }, () => enter(lasting(500)));
  const early = join(9);
  await vi.advanceTimersByTimeAsync(2600);
  // Three are still waiting.
  const late = join(2);
  await expect(enter(lasting(0))).rejects.toMatchObject({ code: "BUSY" });
  await vi.runAllTimersAsync();
  expect(await Promise.all([...early, ...late])).toEqual(Array(11).fill("in"));
});

test("while the line is long a newcomer is asked to wait, and gets in once it has cleared", async () => {
  const enter = turnstile({ atOnce: 1, roomFor: 5, patienceMs: 2000 });
  const line = Promise.all(Array.from({ length: 10 }, () => enter(lasting(500))));
  await vi.advanceTimersByTimeAsync(2100);
  await expect(enter(lasting(0))).rejects.toMatchObject({ status: 429, code: "BUSY" });
  await vi.runAllTimersAsync();
  await line;
  expect(await enter(async () => "in")).toBe("in");
});

test("neither a failure nor work that is stuck keeps its place", async () => {
  const enter = turnstile({ atOnce: 1, roomFor: 5, patienceMs: 2000 });
  await expect(enter(() => Promise.reject(new Error("failed")))).rejects.toThrow("failed");
  void enter(() => new Promise(() => {}));
  const next = enter(async () => "in");
  await vi.advanceTimersByTimeAsync(1100);
  expect(await next).toBe("in");
});
