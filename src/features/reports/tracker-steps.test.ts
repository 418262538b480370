import { expect, test } from "vitest";
import { trackerSteps } from "./tracker-steps";

function shown(stage, ...history) {
  const reached = history.map((step, day) => ({ stage: step, at: new Date(2027, 0, day + 1) })).reverse();
  return trackerSteps({ stage, reached })
    .map((step) => (step.at ? step.stage : `(${step.stage})`))
    .join(" ");
}

test("the tracker shows what happened in its real order, and only what can still come", () => {
  expect(shown("assessed", "assessed")).toMatch(/^assessed \(applied\) \(enrolled\)/);
  expect(shown("graduated", "enrolled", "graduated")).toBe("enrolled graduated (available) (interviewed) (hired)");
  expect(shown("withdrew", "assessed", "applied", "enrolled", "withdrew")).toBe("assessed applied enrolled withdrew");
  expect(shown("admitted", "applied", "rejected", "admitted")).toMatch(/^applied rejected admitted \(enrolled\)/);
});
