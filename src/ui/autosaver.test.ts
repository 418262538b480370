import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Autosaver, RETRY_MS } from "./autosaver";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The server answers with these codes in turn, and then accepts everything. */
function saverAnswering(...codes: string[]) {
  const sent: string[] = [];
  const saver = new Autosaver("", async (value) => {
    sent.push(value);
    const code = codes.shift();
    return code ? { code, message: code } : undefined;
  });
  return { saver, sent, leave: saver.subscribe(() => {}) };
}

test("typing is gathered into one save", async () => {
  const { saver, sent } = saverAnswering();
  for (const text of ["a", "ab", "abc"]) saver.edit(text);
  expect(saver.unsaved).toBe(true);
  await vi.runAllTimersAsync();
  expect([sent, saver.unsaved]).toEqual([["abc"], false]);
});

test("a save whose reply was lost goes again as it was, even if it has been undone since", async () => {
  const { saver, sent } = saverAnswering("NOT_SENT");
  saver.edit("a");
  await vi.advanceTimersByTimeAsync(RETRY_MS / 2);
  saver.edit("");
  expect(saver.unsaved).toBe(true);
  await vi.runAllTimersAsync();
  expect([sent, saver.unsaved, saver.problem]).toEqual([["a", "a", ""], false, undefined]);
});

test("a refused value stays unsaved and is not sent again, but its correction is", async () => {
  const { saver, sent } = saverAnswering("BAD_REQUEST");
  saver.edit("too long");
  await vi.runAllTimersAsync();
  expect([sent, saver.unsaved, saver.problem?.code]).toEqual([["too long"], true, "BAD_REQUEST"]);
  saver.edit("short");
  await vi.runAllTimersAsync();
  expect([sent, saver.unsaved]).toEqual([["too long", "short"], false]);
});

test("once the page is left, what was typed is sent but not retried", async () => {
  const { saver, sent, leave } = saverAnswering("NOT_SENT");
  saver.edit("a");
  leave();
  await vi.runAllTimersAsync();
  expect(sent).toEqual(["a"]);
});
