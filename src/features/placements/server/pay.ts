import { isNotNull } from "drizzle-orm";
import type { Scope } from "~/platform/server/context";
import { offers, placements } from "./tables";
export async function holdsPay({ db }: Scope): Promise<boolean> {
  const offered = await db.$count(offers, isNotNull(offers.yearlyPayCents));
  return offered + (await db.$count(placements, isNotNull(placements.yearlyPayCents))) > 0;
}
