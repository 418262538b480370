import type { Scope } from "~/platform/server/context";
import { readSettings } from "~/platform/server/settings";
import { cardPayments, orders, purchaseLinks } from "./tables";
/** In lower case, as Stripe and the books write it. */
export async function currencyCode({ db }: Scope): Promise<string> {
  return (await readSettings(db)).currency.toLowerCase();
}

export async function holdsPayments({ db }: Scope): Promise<boolean> {
  return (await db.$count(orders)) + (await db.$count(purchaseLinks)) + (await db.$count(cardPayments)) > 0;
}
