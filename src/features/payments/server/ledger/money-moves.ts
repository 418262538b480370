import { and, eq, gt, isNull, like, or } from "drizzle-orm";
import type { Account } from "~/features/payments/server/account";
import { lockPayer, rowsOfAccount, tuitionAccount } from "~/features/payments/server/account";
import { livePlan } from "~/features/payments/server/plans/plans";
import type { OrderRow } from "~/features/payments/server/tables";
import { entries, orders, type refunds } from "~/features/payments/server/tables";
import { currentSeat } from "~/features/training/server/enrolments";
import type { TransactionScope } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { readSettings } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { agreeTo, readBalance, readEntries, standing } from "./balances";
import { enter, reverse } from "./entries";
import { followAccount, isGone } from "./following";

// What an order, a refund and a dispute each put in the ledger.

type Refund = typeof refunds.$inferSelect;

/** Each begins the `cause` of an entry. @english */
const [ORDER, REFUND, LET_OFF] = ["order", "refund", "let off"];

/** It locks the payer. Anybody can type any address beside a fee, so that is on no account. */
export async function accountOfOrder(
  scope: TransactionScope,
  { candidateId, email, programmeId }: OrderRow,
): Promise<Account | undefined> {
  return programmeId
    ? tuitionAccount({ candidateId, email }, await lockPayer(scope, { candidateId, email }), programmeId)
    : undefined;
}

export async function enterPayment(
  scope: TransactionScope,
  account: Account | undefined,
  order: OrderRow,
): Promise<void> {
  const on = dateIn(order.paidAt, (await readSettings(scope.db)).timeZone);
  await enter(scope, account, {
    kind: "payment",
    cashCents: order.amountCents,
    orderId: order.id,
    cause: `${ORDER} ${order.id}`,
    on,
  });
}

/**
 * Money that goes back is owed again. But a part that goes back to somebody who stays comes off their price, as far as
 * they had not overpaid. Once everything has gone back, the account is as if they had never paid.
 */
export async function enterRefund(
  scope: TransactionScope,
  account: Account | undefined,
  refund: Refund,
  owedAgain: boolean,
): Promise<void> {
  const { id, orderId, amountCents, isDispute } = refund;
  const entered = await enter(scope, account, {
    kind: isDispute ? "dispute" : "refund",
    cashCents: -amountCents,
    orderId,
    cause: `${REFUND} ${id}`,
  });
  if (!entered || !account || isDispute) return;
  const { paidCents, openCents } = await readBalance(scope, account);
  const letOff = Math.min(amountCents, openCents);
  if (paidCents <= 0) await reverse(scope, and(rowsOfAccount(entries, account), like(entries.cause, `${LET_OFF} %`)));
  else if (letOff > 0 && !owedAgain && !(await isGone(scope, account)))
    await enter(scope, account, { kind: "correction", owedCents: -letOff, orderId, cause: `${LET_OFF} ${id}` });
}

/** For a refund that has bounced, or a dispute that was won. */
export function reverseRefund(scope: TransactionScope, { id }: Refund): Promise<void> {
  return reverse(scope, or(eq(entries.cause, `${REFUND} ${id}`), eq(entries.cause, `${LET_OFF} ${id}`)));
}

/** Another order may have named the same scholarship. And a price that only this order brought goes with it. */
async function doWithout(scope: TransactionScope, account: Account, voided: OrderRow): Promise<void> {
  const others = and(rowsOfAccount(orders, account), isNull(orders.voidedAt), gt(orders.scholarshipCents, 0));
  for (const other of voided.scholarshipCents
    ? await scope.db.select().from(orders).where(others).orderBy(orders.number)
    : []) {
    const priceCents = (await readBalance(scope, account)).priceCents ?? 0;
    await agreeTo(scope, account, { priceCents, scholarshipCents: other.scholarshipCents }, other);
  }
  const { candidateId } = account;
  const isKept =
    standing(await readEntries(scope, account)).some(({ kind }) => kind !== "price" && kind !== "closing") ||
    (candidateId && (await currentSeat(scope, { ...account, candidateId }))) ||
    (await livePlan(scope, account));
  if (!isKept) await reverse(scope, and(rowsOfAccount(entries, account), eq(entries.kind, "price")));
}

export async function voidOrder(scope: TransactionScope, order: OrderRow): Promise<void> {
  const account = await accountOfOrder(scope, order);
  await updateRow(scope.db, orders, order.id, { voidedAt: scope.now });
  await reverse(scope, eq(entries.orderId, order.id));
  if (!account) return;
  await doWithout(scope, account, order);
  await followAccount(scope, account);
}
