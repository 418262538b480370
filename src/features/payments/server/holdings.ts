import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import { holds } from "~/features/accounts/server/reach";
import { candidates } from "~/features/candidates/server/tables";
import { programmes } from "~/features/school/server/tables";
import type { Scope } from "~/platform/server/context";
import { anyRows } from "~/platform/server/database/any-rows";
import type { Asked } from "~/platform/server/events";
import { readSettings } from "~/platform/server/settings";
import { cardPayments, entries, funds, invoices, orders, planTemplates, purchaseLinks } from "./tables";

export function holdsPayments({ db }: Scope): Promise<boolean> {
  return anyRows(db, entries, funds, planTemplates, purchaseLinks, cardPayments);
}

export async function chargesMoney(scope: Scope): Promise<boolean> {
  const priced = sql`${programmes.priceCents} > 0 and not ${programmes.archived}`;
  const { feeCents } = await readSettings(scope.db);
  return feeCents > 0 || (await anyRows(scope.db, [programmes, priced], orders, invoices)) || holdsPayments(scope);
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
