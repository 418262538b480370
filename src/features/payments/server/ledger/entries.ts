import type { SQL } from "drizzle-orm";
import { and, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import type { Account } from "~/features/payments/server/account";
import type { Entry } from "~/features/payments/server/tables";
import { entries, stands } from "~/features/payments/server/tables";
import { cohorts, programmes } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import type { TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Events } from "~/platform/server/events";
import { announce } from "~/platform/server/news";
import { schoolToday } from "~/platform/server/settings";

// The only way into the ledger. The account's person must be locked.

type Draft = Pick<Entry, "kind"> & Partial<Omit<Entry, "id" | "candidateId" | "email" | "programmeId">>;

async function write(scope: TransactionScope, row: typeof entries.$inferInsert): Promise<Entry | undefined> {
  const [entry] = await scope.db.insert(entries).values(row).onConflictDoNothing().returning();
  if (entry?.cashCents) {
    const { id: entryId, candidateId, orderId, cashCents } = entry;
    await announce(scope, cashCents > 0 ? "payment.received" : "payment.returned", [{ entryId, orderId, candidateId }]);
  }
  return entry;
}

/** Undefined where its `cause` has been entered before. Without an account, it changes nobody's balance. */
export async function enter(
  scope: TransactionScope,
  account: Account | undefined,
  draft: Draft,
): Promise<Entry | undefined> {
  const [today, { cashCents = 0 }] = [await schoolToday(scope), draft];
  const whose = account && { ...account, email: account.candidateId ? null : account.email };
  const row = { ...whose, on: today, bookedOn: today, owedCents: account ? -cashCents : 0, ...draft, cashCents };
  return write(scope, row);
}

/** Takes back those of them that stand, as of today. */
export async function reverse(scope: TransactionScope, which: SQL | undefined): Promise<void> {
  const today = await schoolToday(scope);
  const rows = await scope.db
    .select()
    .from(entries)
    .where(and(which ?? sql`false`, stands))
    .orderBy(entries.id);
  for (const { id, owedCents, cashCents, ...row } of rows)
    await write(scope, {
      ...row,
      owedCents: -owedCents,
      cashCents: -cashCents,
      on: today,
      bookedOn: today,
      cause: null,
      note: null,
      reverses: id,
    });
}

/** Enters the program's price, or nothing, for those of these seats whose cohort is not over and whose account has no price. */
async function enterPrices(scope: TransactionScope, seats: SQL, cents: SQL): Promise<void> {
  const today = await schoolToday(scope);
  const lacksPrice = (whose: SQL): SQL =>
    sql`not exists (select from ${entries} where ${whose} and ${entries.programmeId} = programme.id and ${entries.kind} = 'price' and ${stands})`;
  await scope.db.execute(sql`insert into ${entries} (candidate_id, programme_id, kind, owed_cents, cash_cents, "on", booked_on)
    select distinct seat.candidate_id, seat.programme_id, 'price', ${cents}, 0, ${today}::date, ${today}::date
    from ${enrolments} seat
    join ${cohorts} cohort on cohort.id = seat.cohort_id and cohort.ends_on >= ${today}
    join ${programmes} programme on programme.id = seat.programme_id and programme.price_cents > 0
    join ${candidates} person on person.id = seat.candidate_id
    where ${seats} and ${lacksPrice(sql`${entries.candidateId} = person.id`)} and ${lacksPrice(sql`${entries.email} = person.email`)}`);
}

/** A seat costs its program's price of that day. */
export function chargeSeats(scope: TransactionScope, candidateIds: string[]): Promise<void> {
  const seats = sql`${isAnyOf(sql`seat.candidate_id`, candidateIds)} and seat.status = 'enrolled'`;
  return enterPrices(scope, seats, sql`programme.price_cents`);
}

/** Those who took their seats while it was free would otherwise be charged at their next move. */
export function keepSeatsFree(scope: TransactionScope, { programmeId }: Events["priceIntroduced"]): Promise<void> {
  return enterPrices(scope, sql`programme.id = ${programmeId} and seat.status in ('enrolled', 'deferred')`, sql`0`);
}
