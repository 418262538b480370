import { expect, test } from "vitest";
import { bandsOf, concernOf, discrimination, kr20 } from "./statistics";

const groupsOf = (...people: string[]) =>
  people.map((marks) => ({ people: 1, score: marks.split("1").length - 1, right: [...marks].map(Number) }));

test("a perfect scale of three questions", () => {
  // Scores 0 to 3 have variance 5/4, and the questions 3/16, 4/16 and 3/16: 3/2 × (1 − 10/20).
  const groups = groupsOf("000", "100", "110", "111");
  expect(kr20(groups, 3)).toBe(0.75);
  // The second question (0, 0, 1, 1) against the rest (0, 1, 1, 2): 1/4 over √(1/4 × 1/2).
  expect(discrimination(groups, 1)).toBeCloseTo(Math.SQRT1_2, 12);
});

test("the figures hold for 100,000 people", () => {
  const groups = groupsOf("000", "100", "110", "111").map(({ score, right }) => ({
    ...{ score, people: 25_000 },
    right: right.map((one) => one * 25_000),
  }));
  expect([kr20(groups, 3), discrimination(groups, 1)]).toEqual([0.75, expect.closeTo(Math.SQRT1_2, 12)]);
});

test.each([
  ["nobody", []],
  ["one person", ["101"]],
  ["all right", ["111", "111"]],
  ["all wrong", ["000", "000"]],
])("%s gives no statistic", (_, people) => {
  expect([kr20(groupsOf(...people), 3), discrimination(groupsOf(...people), 0)]).toEqual([null, null]);
});

test("equal scores have no reliability, and a single question has neither figure", () => {
  expect([kr20(groupsOf("10", "01"), 2), discrimination(groupsOf("10", "01"), 0)]).toEqual([null, -1]);
  expect([kr20(groupsOf("1", "0"), 1), discrimination(groupsOf("1", "0"), 0)]).toEqual([null, null]);
});

test("concerns begin past their limits", () => {
  const cases = [
    [50, -0.2],
    [96, null],
    [95, 0.1],
    [25, 0.1],
    [24, 0.5],
    [50, 0.09],
  ] as const;
  const concerns = cases.map(([right, correlation]) => concernOf(right, 100, correlation));
  expect(concerns).toEqual(["backward", "easy", null, null, "hard", "weak"]);
});

test("bands cover every score once, and none spans the pass mark", () => {
  const bands = (outOf: number, passMark: number) => bandsOf(outOf, passMark).map(({ from, to }) => `${from}-${to}`);
  expect(bands(24, 19)).toEqual(["0-11", "12-14", "15-16", "17-18", "19-19", "20-21", "22-24"]);
  expect(bands(1, 1)).toEqual(["0-0", "1-1"]);
});
