import type { Scope } from "~/platform/server/context";
import { readSettings } from "~/platform/server/settings";

/** In lower case, as Stripe and the books write it. */
export async function currencyCode({ db }: Scope): Promise<string> {
  return (await readSettings(db)).currency.toLowerCase();
}
