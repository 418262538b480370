import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import { holds } from "~/features/accounts/server/reach";
import { candidates } from "~/features/candidates/server/tables";
import { programmes } from "~/features/school/server/tables";
import type { Scope } from "~/platform/server/context";
import type { Asked } from "~/platform/server/events";
import { readSettings } from "~/platform/server/settings";
import { cardPayments, entries, funds, orders, planTemplates, purchaseLinks } from "./tables";
/** In lower case, as Stripe and the books write it. */
export async function currencyCode({ db }: Scope): Promise<string> {
  return (await readSettings(db)).currency.toLowerCase();
}

export async function holdsPayments({ db }: Scope): Promise<boolean> {
  return (
    (await db.$count(entries)) +
      (await db.$count(funds)) +
      (await db.$count(planTemplates)) +
      (await db.$count(purchaseLinks)) +
      (await db.$count(cardPayments)) >
    0
  );
}

/** False for somebody in a free program who has never paid or been asked to. */
export function dealsInMoney(scope: Scope, { candidateId }: Asked<"dealsInMoney">): Promise<boolean> {
  const theirs = (table: typeof entries | typeof orders | typeof purchaseLinks): SQL =>
    sql`exists (select from ${table} where ${table.candidateId} = c.id or ${table.email} = c.email)`;
  return holds(
    scope,
    sql`exists (select from ${candidates} c join ${programmes} p on p.id = c.programme_id
    where c.id = ${candidateId} and (p.price_cents > 0 or ${theirs(entries)} or ${theirs(orders)} or ${theirs(purchaseLinks)}))`,
  );
}
