import fc from "fast-check";
import { expect, test } from "vitest";
import { maskCounts, totalOf } from "./masking";

test.each([
  [
    { a: 10, b: 5, c: 0 },
    { a: 10, b: 5 },
  ],
  [{ a: 30, b: 12, c: 1 }, { a: 30 }],
  [{ a: 30, b: 3, c: 2 }, { a: 30 }],
  [{ a: 30, b: 9, c: 1, d: 1 }, { a: 30 }],
  [{ a: 30, b: 4 }, {}],
  [{ a: 30 }, {}],
])("%o is shown as %o", (counts, shown) => {
  expect(maskCounts(counts)).toEqual(shown);
});

test("no small group is shown, and subtraction yields only a mix of groups", () => {
  const tables = fc
    .array(fc.nat(14), { minLength: 2, maxLength: 9 })
    .map((sizes) => Object.fromEntries(sizes.entries()));
  fc.assert(
    fc.property(tables, (counts) => {
      const shown = maskCounts(counts);
      for (const [label, count] of Object.entries(shown)) expect([count, count >= 5]).toEqual([counts[label], true]);
      const masked = Object.keys(counts).filter((label) => counts[label] > 0 && !(label in shown));
      if (masked.length === 0 || totalOf(shown) === 0) return;
      expect(masked.length).toBeGreaterThan(1);
      expect(totalOf(counts) - totalOf(shown)).toBeGreaterThanOrEqual(5);
    }),
    { seed: 6, numRuns: 2000 },
  );
});
