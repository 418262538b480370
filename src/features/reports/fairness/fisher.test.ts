import { expect, test } from "vitest";
import { fisherExact } from "./fisher";

// The fractions are sums of binomial coefficients in exact arithmetic. The decimals are SciPy 1.17's fisher_exact.
test.each([
  [3, 4, 1, 4, 17 / 35],
  [1, 10, 11, 14, 41 / 14858],
  [0, 5, 5, 5, 1 / 126],
  [4, 10, 9, 10, 37 / 646],
  [2, 7, 8, 10, 142 / 2431],
  [7, 10, 8, 10, 1],
  [0, 9, 0, 12, 1],
  [9, 9, 12, 12, 1],
  [24_900, 50_000, 25_100, 50_000, 0.20817950119479375],
  [24_000, 50_000, 26_000, 50_000, 1.2004566732656219e-36],
  [29_000, 40_000, 44_000, 60_000, 0.003723539377361001],
  [1, 5, 80_000, 99_995, 0.006717312295677311],
])("%i of %i against %i of %i, either way round", (selected, people, otherSelected, otherPeople, expected) => {
  const one = { selected, people };
  const other = { selected: otherSelected, people: otherPeople };
  expect(fisherExact(one, other) / expected).toBeCloseTo(1, 8);
  expect(fisherExact(other, one) / expected).toBeCloseTo(1, 8);
});

test("a chance too small for a double is 0", () => {
  expect(fisherExact({ selected: 0, people: 50_000 }, { selected: 50_000, people: 50_000 })).toBe(0);
});
