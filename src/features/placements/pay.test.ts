import { expect, test } from "vitest";
import { z } from "zod";
import { parseForm } from "~/platform/parse-form";
import { withoutMarks } from "~/platform/sheet-values";
import { yearlyPay } from "./pay";

const typed = (pay: string) =>
  parseForm(new URLSearchParams({ pay: withoutMarks(pay, "USD") }), z.object({ pay: yearlyPay.optional() }));

test.each(["72000", "72,000", "$72,000", " $ 72,000.00 ", "72k"])("a pay of %j is $72,000", (pay) => {
  expect(typed(pay)).toEqual({ value: { pay: 72_000 } });
});

test.each(["lots", "72,00", "7,20,00", "72,000.50", "-72000", "€72,000", "35"])("a pay of %j is refused", (pay) => {
  expect(typed(pay).problem.fields.pay).toContain("whole amount");
});

test("an optional pay can be left empty", () => {
  expect(typed("")).toEqual({ value: {} });
});
