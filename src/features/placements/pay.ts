import { z } from "zod";
import { msg, t } from "~/platform/macros";
import { readAmount, readNumber } from "~/platform/sheet-values";
import { saying } from "~/platform/words";

const YEARLY = saying(msg`Please enter a year's pay as a whole amount in figures alone, such as 72,000.`);
const HOURLY = saying(msg`Please enter an hour's pay in figures alone, such as 24.50.`);
const HOURS = saying(msg`Please enter the hours of a usual week, from 1 to 80.`);

/** A form sends it as people write it: 72000, 72,000 or 72k. A sign that is left is another currency's. */
export const typedAmount = (given: unknown): unknown =>
  typeof given === "string" ? (readAmount(given.trim()) ?? given) : given;

export const yearlyPay = z.preprocess(
  typedAmount,
  z.int(YEARLY).min(1000, YEARLY).max(10_000_000, YEARLY).describe("In whole units of the school's currency."),
);

export const hourlyPay = z.preprocess(
  typedAmount,
  z
    .number(HOURLY)
    .min(0.1, HOURLY)
    .max(5000, HOURLY)
    .multipleOf(0.01, HOURLY)
    .describe("In units of the school's currency."),
);

export const weeklyHours = z.preprocess(
  (given) => (typeof given === "string" ? (readNumber(given.trim()) ?? given) : given),
  z.number(HOURS).min(1, HOURS).max(80, HOURS),
);

export const payInput = z.object({
  yearlyPay: yearlyPay.optional(),
  hourlyPay: hourlyPay.optional(),
  // A script may send back the null that it read.
  weeklyHours: weeklyHours.nullish(),
});

export type PayInput = z.output<typeof payInput>;

export const pay = z.object({
  yearlyPayCents: z.number().nullable().describe("For pay by the hour, what 52 weeks come to."),
  hourlyPayCents: z.number().nullable(),
  weeklyHours: z.number().nullable(),
});

export type Pay = z.output<typeof pay>;

export const NO_PAY: Pay = { yearlyPayCents: null, hourlyPayCents: null, weeklyHours: null };

const WEEKS_A_YEAR = 52;

const inAYear = (hourly: number, hours: number): number =>
  Math.round((Math.round(hourly * 100) * hours * WEEKS_A_YEAR) / 100);

/** An export has both kinds of pay, so both may be given where they agree. */
export function payFault({
  yearlyPay,
  hourlyPay,
  weeklyHours,
}: PayInput): [field: keyof PayInput, message: string] | undefined {
  if (hourlyPay === undefined)
    return !weeklyHours ? undefined : ["hourlyPay", t`Please enter the pay by the hour that goes with these hours.`];
  if (!weeklyHours) return ["weeklyHours", t`Pay by the hour needs the hours of a usual week.`];
  return yearlyPay === undefined || yearlyPay === inAYear(hourlyPay, weeklyHours)
    ? undefined
    : ["yearlyPay", t`Please give the pay by the year or by the hour, not both.`];
}

/** For input without a `payFault`. A yearly amount that only repeats what is stored keeps its hourly rate. */
export function payFrom({ yearlyPay, hourlyPay, weeklyHours }: PayInput, stored: Pay = NO_PAY): Pay {
  if (hourlyPay !== undefined && weeklyHours)
    return {
      yearlyPayCents: inAYear(hourlyPay, weeklyHours) * 100,
      hourlyPayCents: Math.round(hourlyPay * 100),
      weeklyHours,
    };
  if (yearlyPay === undefined) return NO_PAY;
  return yearlyPay * 100 === stored.yearlyPayCents ? pay.parse(stored) : { ...NO_PAY, yearlyPayCents: yearlyPay * 100 };
}
