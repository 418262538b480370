import fc from "fast-check";
import { expect, test } from "vitest";
import { compareGroups, groupsToMask, totalOf } from "./compare";
import { formatImpact } from "./labels";

function compare(counts: Record<string, [number, number]>) {
  const given = Object.entries(counts).map(([group, [selected, people]]) => ({ group, selected, people }));
  const { groups, maskedFlag } = compareGroups("ethnicity", given, groupsToMask(given));
  const masked = groups.filter((group) => group.masked).map(({ group }) => group);
  return { ...Object.fromEntries(groups.map((figures) => [figures.group, figures])), masked, maskedFlag };
}

test("exactly 0.80 is not flagged, even where floating point puts it lower", () => {
  expect(4 / 6 / (5 / 6)).toBeLessThan(0.8);
  expect(compare({ a: [4, 6], b: [5, 6] }).a).toMatchObject({ ratio: 0.8, flagged: false });
});

test("just under 0.80 is flagged, and not shown as 0.80", () => {
  const { a } = compare({ a: [39_999, 50_000], b: [50_000, 50_000] });
  expect([a.ratio, a.flagged, formatImpact(a)]).toEqual([0.79998, true, "0.79"]);
});

test("with nobody selected there is no ratio, and with everybody no flag", () => {
  expect(compare({ a: [0, 5], b: [0, 9] }).a).toMatchObject({ ratio: null, flagged: false, pValue: 1 });
  const everybody = compare({ a: [5, 5], b: [9, 9] });
  expect(everybody.a).toMatchObject({ ratio: 1, flagged: false, pValue: 1 });
  expect(everybody.b).toMatchObject({ reference: true, pValue: null });
});

test("those who did not answer are never the reference", () => {
  const { a, b, notAnswered } = compare({ a: [4, 10], b: [5, 10], notAnswered: [10, 10] });
  expect([a.flagged, b.reference, notAnswered.ratio]).toEqual([false, true, 2]);
  expect(compare({ notAnswered: [3, 10] }).notAnswered).toMatchObject({ reference: false, ratio: null });
});

test.each([
  [{ a: [1, 5], b: [5, 9], c: [0, 0] }, []],
  [{ a: [4, 4], b: [5, 9], c: [5, 8], d: [0, 0] }, ["a", "c", "d"]],
  [{ a: [4, 4], b: [5, 9], c: [5, 8], notAnswered: [9, 30] }, ["a", "notAnswered"]],
  [{ a: [1, 2], b: [1, 2], c: [5, 8], d: [5, 9] }, ["a", "b", "c"]],
  [{ a: [1, 2], b: [1, 3], c: [5, 8] }, ["a", "b"]],
])("masking %j hides %j", (counts, masked) => {
  expect(compare(counts).masked).toEqual(masked);
});

test("a small group is no reference, and a flag that masking hides is still reported", () => {
  expect(compare({ a: [2, 2], b: [3, 3], c: [5, 10], d: [5, 10] })).toMatchObject({
    d: { ratio: 1 },
    maskedFlag: false,
  });
  expect(compare({ a: [2, 2], b: [1, 8], c: [9, 10] })).toMatchObject({ b: { flagged: false }, maskedFlag: true });
  expect(compare({ a: [2, 2], b: [8, 8], c: [5, 10] })).toMatchObject({ c: { ratio: 1 }, maskedFlag: true });
});

test("subtraction never leaves one group, nor fewer than five people", () => {
  const check = (sizes: number[]): void => {
    const groups = sizes.map((people, index) => ({ group: String(index), people, selected: 0 }));
    const masked = groupsToMask(groups);
    const present = groups.filter(({ people }) => people > 0);
    const hidden = present.filter(({ group }) => masked.includes(group));
    expect(present.filter((group) => group.people < 5 && !hidden.includes(group))).toEqual([]);
    if (hidden.length === 0 || totalOf(groups).people < 5) return;
    expect(hidden.length).toBeGreaterThan(1);
    expect(totalOf(hidden).people).toBeGreaterThan(4);
  };
  fc.assert(fc.property(fc.array(fc.nat(12), { maxLength: 9 }), check), { seed: 10, numRuns: 500 });
});
