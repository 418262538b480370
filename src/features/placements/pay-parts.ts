import type { Pay, PayInput } from "./pay";

/** As a form shows it: by the hour or by the year, never both. */
export function payParts({ yearlyPayCents, hourlyPayCents, weeklyHours }: Pay): PayInput {
  return {
    yearlyPay: yearlyPayCents === null || hourlyPayCents !== null ? undefined : yearlyPayCents / 100,
    hourlyPay: hourlyPayCents === null ? undefined : hourlyPayCents / 100,
    weeklyHours: weeklyHours ?? undefined,
  };
}
