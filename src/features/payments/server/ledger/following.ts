import { and, eq, inArray, isNotNull, isNull, not, sql } from "drizzle-orm";
import { admissionCases } from "~/features/admissions/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { EntryKind } from "~/features/payments/labels";
import { MIN_CHARGE_CENTS } from "~/features/payments/labels";
import type { Account } from "~/features/payments/server/account";
import { rowsOfAccount } from "~/features/payments/server/account";
import { hasOrder, linkState } from "~/features/payments/server/link-state";
import { livePlan } from "~/features/payments/server/plans/plans";
import { closeCheckouts, revokeLinks } from "~/features/payments/server/revoking";
import type { Entry } from "~/features/payments/server/tables";
import { entries, purchaseLinks } from "~/features/payments/server/tables";
import { currentSeatId, enrolments } from "~/features/training/server/tables";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { updateRow } from "~/platform/server/database/rows";
import type { Events } from "~/platform/server/events";
import type { Say } from "~/platform/server/merging";
import type { Person } from "~/platform/server/person-rows";
import { schoolToday } from "~/platform/server/settings";
import type { Balance } from "./balances";
import { accountsOf, balanceOf, leftUnder, readBalance, standing } from "./balances";
import { chargeSeats, enter, reverse } from "./entries";

// Keeps an account, its links and its plan in step with its entries and with the person's seat.

/** Somebody who has left, has no seat after all or has been erased owes nothing more. */
async function goneAmong({ db }: Scope, accounts: Account[]): Promise<(account: Account) => boolean> {
  const { rows } = await db.execute<{ key: string }>(sql`
    select a.person || ' ' || a.programme as key
    from unnest(${sql.param(accounts.map(({ candidateId }) => candidateId))}::uuid[], ${sql.param(accounts.map(({ programmeId }) => programmeId))}::uuid[]) a (person, programme)
    join ${candidates} c on c.id = a.person
    left join ${enrolments} seat on seat.id = ${currentSeatId(sql`a.person`, sql`a.programme`)}
    where c.erased_at is not null or seat.status = 'withdrawn' or (seat.id is null and (
      exists (select from ${enrolments} e where e.candidate_id = a.person and e.programme_id = a.programme)
      or exists (select from ${admissionCases} k where k.candidate_id = a.person and k.programme_id = a.programme and k.state in ('rejected', 'declined'))))`);
  const keys = new Set(rows.map(({ key }) => key));
  return ({ candidateId, programmeId }) => keys.has(`${candidateId} ${programmeId}`);
}

export const isGone = async (scope: Scope, account: Account): Promise<boolean> =>
  (await goneAmong(scope, [account]))(account);

/** Two records that have become one were charged twice. It also happens when an address changes to one that has paid. */
async function undoSecondPrice(scope: TransactionScope, rows: Entry[]): Promise<boolean> {
  const prices = standing(rows).filter(({ kind, owedCents, orderId }) => kind === "price" && owedCents > 0 && !orderId);
  if (prices.length > 1)
    await reverse(
      scope,
      inArray(
        entries.id,
        prices.slice(1).map(({ id }) => id),
      ),
    );
  return prices.length > 1;
}

async function followLinks(
  scope: TransactionScope,
  account: Account,
  balance: Balance,
  hasChanged: boolean,
): Promise<void> {
  const state = linkState(await schoolToday(scope));
  const open = await scope.db
    .select()
    .from(purchaseLinks)
    .where(and(rowsOfAccount(purchaseLinks, account), eq(state, "open")));
  for (const link of open) {
    const left = leftUnder(link, balance);
    const creditCents = link.priceCents - link.scholarshipCents - left;
    if (link.forPlan ? !hasChanged : link.creditCents === null || link.creditCents === creditCents) continue;
    if (link.forPlan) await closeCheckouts(scope, [link.id]);
    else if (left < MIN_CHARGE_CENTS) await revokeLinks(scope, eq(purchaseLinks.id, link.id));
    else {
      await updateRow(scope.db, purchaseLinks, link.id, { creditCents });
      await closeCheckouts(scope, [link.id]);
    }
  }
}

async function setClosed(
  scope: TransactionScope,
  account: Account,
  { openCents, balanceCents }: Balance,
  gone: boolean,
): Promise<boolean> {
  const owedCents = (gone ? Math.min(0, openCents) : openCents) - balanceCents;
  if (owedCents !== 0) await enter(scope, account, { kind: "closing", owedCents });
  return owedCents !== 0;
}

/** How every change to an account ends. */
export async function followAccount(scope: TransactionScope, account: Account, gone?: boolean): Promise<void> {
  const balance = await readBalance(scope, account);
  await setClosed(scope, account, balance, gone ?? (await isGone(scope, account)));
  await followLinks(scope, account, balance, true);
}

export async function followPayers(
  scope: TransactionScope,
  { ids, aspects }: Pick<Events["peopleChanged"], "ids" | "aspects">,
): Promise<void> {
  if (!(["seats", "admission", "identity"] as const).some((aspect) => aspects.has(aspect))) return;
  if (aspects.has("seats")) await chargeSeats(scope, ids);
  const accounts = await accountsOf(scope, ids);
  if (accounts.length === 0) return;
  const hasLeft = await goneAmong(
    scope,
    accounts.map(({ account }) => account),
  );
  const open = and(
    isAnyOf(purchaseLinks.candidateId, ids),
    isNull(purchaseLinks.revokedAt),
    isNotNull(purchaseLinks.creditCents),
    not(hasOrder),
  );
  const linked = new Set(
    (await scope.db.select().from(purchaseLinks).where(open)).map(({ candidateId }) => candidateId),
  );
  for (const { account, rows } of accounts) {
    const changed =
      (await undoSecondPrice(scope, rows)) || (await setClosed(scope, account, balanceOf(rows), hasLeft(account)));
    if (changed && hasLeft(account))
      await revokeLinks(scope, and(rowsOfAccount(purchaseLinks, account), not(purchaseLinks.forPlan), not(hasOrder)));
    if (changed) await followAccount(scope, account, hasLeft(account));
    else if (linked.has(account.candidateId)) await followLinks(scope, account, balanceOf(rows), false);
  }
}

export async function closeAccounts(scope: TransactionScope, { candidateId }: Person): Promise<void> {
  for (const { account } of await accountsOf(scope, [candidateId])) await followAccount(scope, account, true);
}

/** Of two accounts in one program, the price that has been paid on stands, with the larger scholarship and the newer plan. */
export const joinAccounts: Say = async (scope, { kept, other }) => {
  const accounts = await accountsOf(scope, [kept.id, other.id]);
  const said: string[] = [];
  for (const ours of accounts.filter(({ account }) => account.candidateId === kept.id)) {
    const theirs = accounts.find(
      ({ account }) => account.candidateId === other.id && account.programmeId === ours.account.programmeId,
    );
    if (!theirs) continue;
    const [one, two] = [balanceOf(ours.rows), balanceOf(theirs.rows)];
    const drop = (which: typeof ours, kind: EntryKind): Promise<void> =>
      reverse(
        scope,
        and(
          rowsOfAccount(entries, which.account),
          eq(entries.kind, kind),
          isNull(kind === "price" ? entries.orderId : entries.fundId),
        ),
      );
    if (one.priceCents && two.priceCents) await drop(two.hasOrder && !one.hasOrder ? ours : theirs, "price");
    await drop(two.scholarshipCents > one.scholarshipCents ? ours : theirs, "scholarship");
    const plans = [await livePlan(scope, ours.account), await livePlan(scope, theirs.account)].flatMap(
      (plan) => plan ?? [],
    );
    const [older, newer] = plans.sort((a, b) => +a.createdAt - +b.createdAt);
    if (older && newer) await revokeLinks(scope, eq(purchaseLinks.id, older.linkId));
    said.push("Their two accounts for a program are one, with one price and the payments of both.");
  }
  return [...new Set(said)];
};
