import type { SQL } from "drizzle-orm";
import { and, eq } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import type { Account } from "~/features/payments/server/account";
import { rowsOfAccount } from "~/features/payments/server/account";
import type { Entry, OrderRow } from "~/features/payments/server/tables";
import { entries } from "~/features/payments/server/tables";
import { idsOf } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Answered, Asked } from "~/platform/server/events";
import { readSettings } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { enter, reverse } from "./entries";
export interface Balance {
  /** Null while there is none, or the seat was free. */
  priceCents: number | null;
  /** How many times they have been charged it. */
  rounds: number;
  /** Given with a link or a payment, and from no fund. */
  scholarshipCents: number;
  /** Less refunds and disputes. */
  paidCents: number;
  hasOrder: boolean;
  /** What would be owed if the account had not been closed. */
  openCents: number;
  balanceCents: number;
}

export function standing(rows: Entry[]): Entry[] {
  const undone = new Set(rows.map(({ reverses }) => reverses));
  return rows.filter(({ id, reverses }) => !reverses && !undone.has(id));
}

/** The one reading of an account, from its entries. */
export function balanceOf(rows: Entry[]): Balance {
  const owed = (counts: (row: Entry) => boolean): number =>
    rows.reduce((sum, row) => sum + (counts(row) ? row.owedCents : 0), 0);
  const live = standing(rows);
  return {
    priceCents: owed(({ kind }) => kind === "price") || null,
    rounds: live.filter(({ kind, owedCents }) => kind === "price" && owedCents > 0).length,
    scholarshipCents: 0 - owed(({ kind, fundId }) => kind === "scholarship" && !fundId),
    paidCents: rows.reduce((sum, { cashCents }) => sum + cashCents, 0),
    hasOrder: live.some(({ kind }) => kind === "payment"),
    openCents: owed(({ kind }) => kind !== "closing"),
    balanceCents: owed(() => true),
  };
}

export function readEntries({ db }: Scope, account: Account): Promise<Entry[]> {
  return db.select().from(entries).where(rowsOfAccount(entries, account)).orderBy(entries.id);
}

export const readBalance = async (scope: Scope, account: Account): Promise<Balance> =>
  balanceOf(await readEntries(scope, account));

/** These people's accounts that have entries, with those made under their address before they had a record. */
export async function accountsOf(
  { db }: Scope,
  candidateIds: string[],
): Promise<{ account: Account & { candidateId: string }; rows: Entry[] }[]> {
  const by = (same: SQL) =>
    db
      .select({ row: entries, id: candidates.id, email: candidates.email })
      .from(entries)
      .innerJoin(candidates, same)
      .where(isAnyOf(candidates.id, candidateIds));
  const theirs = [
    ...(await by(eq(candidates.id, entries.candidateId))),
    ...(await by(eq(candidates.email, entries.email))),
  ];
  const accounts = new Map<string, Awaited<ReturnType<typeof accountsOf>>[number]>();
  for (const { row, id: candidateId, email } of theirs.sort((a, b) => a.row.id - b.row.id)) {
    const key = `${candidateId} ${row.programmeId}`;
    const known = accounts.get(key) ?? {
      account: { candidateId, email, programmeId: row.programmeId ?? "" },
      rows: [],
    };
    accounts.set(key, known);
    known.rows.push(row);
  }
  return [...accounts.values()];
}

export interface PriceTerms {
  priceCents: number;
  scholarshipCents: number;
  /** As on a link. These terms then come on top of the earlier ones. */
  round?: number | null;
}

/**
 * What agreeing to these terms would change. The price can still change until something has been paid. A scholarship
 * that is named again is the same one, and the larger stands.
 */
function changesBy(
  terms: PriceTerms,
  { priceCents, scholarshipCents, hasOrder, rounds }: Balance,
): { price: number; scholarship: number } {
  if (terms.round)
    return terms.round > rounds
      ? { price: terms.priceCents, scholarship: terms.scholarshipCents }
      : { price: 0, scholarship: 0 };
  return {
    price: priceCents !== null && hasOrder ? 0 : terms.priceCents - (priceCents ?? 0),
    scholarship: Math.max(0, terms.scholarshipCents - scholarshipCents),
  };
}

export function leftUnder(terms: PriceTerms, balance: Balance): number {
  const { price, scholarship } = changesBy(terms, balance);
  return balance.openCents + price - scholarship;
}

/** A scholarship or a further round that comes with an order goes with it too. */
export async function agreeTo(
  scope: TransactionScope,
  account: Account,
  terms: PriceTerms,
  order?: OrderRow,
): Promise<void> {
  const balance = await readBalance(scope, account);
  const day = order && { on: dateIn(order.paidAt, (await readSettings(scope.db)).timeZone) };
  const { price, scholarship } = changesBy(terms, balance);
  if (price !== 0 && !terms.round)
    await reverse(scope, and(rowsOfAccount(entries, account), eq(entries.kind, "price")));
  if (price !== 0)
    await enter(scope, account, {
      kind: "price",
      owedCents: terms.priceCents,
      orderId: terms.round ? (order?.id ?? null) : null,
      ...day,
    });
  if (scholarship > 0)
    await enter(scope, account, { kind: "scholarship", owedCents: -scholarship, orderId: order?.id ?? null, ...day });
}

/** By candidate. */
export async function readTuition(
  scope: Scope,
  { programmeId, people }: Asked<"tuition">,
): Promise<Answered<"tuition">> {
  const accounts = (await accountsOf(scope, idsOf(people))).filter(
    ({ account }) => account.programmeId === programmeId,
  );
  return new Map(
    accounts.map(({ account, rows }) => {
      const { hasOrder, paidCents, balanceCents } = balanceOf(rows);
      return [
        account.candidateId,
        { paidCents: hasOrder ? paidCents : null, balanceCents: balanceCents > 0 ? balanceCents : null },
      ];
    }),
  );
}
