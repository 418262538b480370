import { isNotNull } from "drizzle-orm";
import { type Pay, type PayInput, payFault, payFrom } from "~/features/placements/pay";
import type { Scope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import { offers, placements } from "./tables";
/** What is stored of the pay that a form or the API gives. */
export function checkedPay(input: PayInput, stored?: Pay): Pay {
  // A script that knows only yearly pay sends back the hours that it read.
  const isEcho = input.hourlyPay === undefined && input.weeklyHours === stored?.weeklyHours;
  const fault = !isEcho && payFault(input);
  if (fault) throw invalid(...fault);
  return payFrom(input, stored);
}

export async function holdsPay({ db }: Scope): Promise<boolean> {
  const offered = await db.$count(offers, isNotNull(offers.yearlyPayCents));
  return offered + (await db.$count(placements, isNotNull(placements.yearlyPayCents))) > 0;
}
