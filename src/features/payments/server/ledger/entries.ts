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
import { schoolToday } from "~/platform/server/settings";

// The only way into the ledger. The account's person must be locked.

type Draft = Pick<Entry, "kind"> & Partial<Omit<Entry, "id" | "candidateId" | "email" | "programmeId">>;

/** Undefined where its `cause` has been entered before. Without an account, it changes nobody's balance. */
export async function enter(
  scope: TransactionScope,
  account: Account | undefined,
  draft: Draft,
): Promise<Entry | undefined> {
  const [today, { cashCents = 0 }] = [await schoolToday(scope), draft];
  const whose = account && { ...account, email: account.candidateId ? null : account.email };
  const row = { ...whose, on: today, bookedOn: today, owedCents: account ? -cashCents : 0, ...draft, cashCents };
  return (await scope.db.insert(entries).values(row).onConflictDoNothing().returning())[0];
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
    await scope.db
      .insert(entries)
      .values({
        ...row,
        owedCents: -owedCents,
        cashCents: -cashCents,
        on: today,
        bookedOn: today,
        cause: null,
        note: null,
        reverses: id,
      })
      .onConflictDoNothing();
}

/** A seat in a cohort that is not over costs its program's price of that day, unless the account has a price already. */
export async function chargeSeats(scope: TransactionScope, candidateIds: string[]): Promise<void> {
  const today = await schoolToday(scope);
  await scope.db.execute(sql`insert into ${entries} (candidate_id, programme_id, kind, owed_cents, cash_cents, "on", booked_on)
    select distinct seat.candidate_id, seat.programme_id, 'price', programme.price_cents, 0, ${today}::date, ${today}::date
    from ${enrolments} seat
    join ${cohorts} cohort on cohort.id = seat.cohort_id and cohort.ends_on >= ${today}
    join ${programmes} programme on programme.id = seat.programme_id and programme.price_cents > 0
    join ${candidates} person on person.id = seat.candidate_id
    where ${isAnyOf(sql`seat.candidate_id`, candidateIds)} and seat.status = 'enrolled'
      and not exists (select from ${entries} e where e.candidate_id = person.id and e.programme_id = programme.id and e.kind = 'price')
      and not exists (select from ${entries} e where e.email = person.email and e.programme_id = programme.id and e.kind = 'price')`);
}
