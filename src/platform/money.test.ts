import { expect, test } from "vitest";
import { formatCents, inUnits, isUsableCurrency, typedCents } from "./money";

test.each([
  ["USD", "$3,997.5", 399_750, "$3,997.50"],
  ["JPY", "¥1,250,000", 1_250_000, "¥1,250,000"],
  ["KWD", "12.125", 12_125, "12.125"],
])("%s has its own decimals", (currency, typed, cents, shown) => {
  expect([isUsableCurrency(currency), typedCents(typed, currency)]).toEqual([true, cents]);
  expect(formatCents(cents, currency)).toContain(shown);
  expect(typedCents(String(inUnits(cents, currency)), currency)).toBe(cents);
});

test.each([
  ["JPY", "10.5"],
  ["USD", "1.005"],
  ["USD", "1,25"],
  ["USD", "-5"],
])("%s %s is no amount", (currency, typed) => expect(typedCents(typed, currency)).toBeUndefined());
