import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Cell, GradebookStore } from "./gradebook-store";

const ANSWER_MS = 100;

let sent: object[];

beforeEach(() => {
  sent = [];
  vi.useFakeTimers();
  vi.stubGlobal("location", { origin: "http://localhost" });
  vi.stubGlobal("fetch", async (_: URL, { body }: { body: string }) => {
    sent.push(...JSON.parse(body).changes);
    await new Promise((answer) => setTimeout(answer, ANSWER_MS));
    return { ok: true, json: async () => ({ conflicts: [], refused: [] }) };
  });
});

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

/** The cell as a load that begins now brings it. */
const loaded = (value: number): Cell => ({ candidateId: "ana", measureId: "sql", value, askedAt: performance.now() });

async function save(store: GradebookStore, cell: Cell, text: string, waitMs = 2 * ANSWER_MS) {
  store.type(cell, text);
  store.finish();
  await vi.advanceTimersByTimeAsync(waitMs);
}

test.for([90, 70])("a load that began after a save shows somebody else's later grade (%i)", async (theirs) => {
  const store = new GradebookStore("cohort");
  await save(store, loaded(70), "80");
  const cell = loaded(theirs);
  expect(store.text(cell)).toBe(String(theirs));
  await save(store, cell, "95");
  expect([store.text(cell), sent.at(-1)]).toMatchObject(["95", { was: theirs, value: 95 }]);
});

test("a load that began before a save was through does not bring the old grade back", async () => {
  const store = new GradebookStore("cohort");
  const before = loaded(70);
  await save(store, before, "80", ANSWER_MS / 2);
  const during = loaded(70);
  await vi.advanceTimersByTimeAsync(ANSWER_MS);
  expect([store.text(before), store.text(during)]).toEqual(["80", "80"]);
});

test("undoing a paste after a load is no conflict with the paste", async () => {
  const store = new GradebookStore("cohort");
  const pastedInto = loaded(70);
  await save(store, pastedInto, "80");
  expect(store.text(loaded(80))).toBe("80");
  await save(store, pastedInto, "70");
  expect(sent.at(-1)).toMatchObject({ was: 80, value: 70 });
});
