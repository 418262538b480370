import type { SQL } from "drizzle-orm";
import { and, eq, isNull, ne, not, sql } from "drizzle-orm";
import { holdPeople } from "~/features/candidates/server/locks";
import { isLive } from "~/features/payments/server/health-check";
import type { OrderRow } from "~/features/payments/server/tables";
import { entries, orders, purchaseLinks, refunds } from "~/features/payments/server/tables";
import { programmeById } from "~/features/school/server/programmes";
import { enrolments } from "~/features/training/server/tables";
import { idsOf } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { inTransaction } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { lockForEdit } from "~/platform/server/edits";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { agreeTo } from "./balances";
import { followPayers } from "./following";
import { accountOfOrder, enterPayment, enterRefund, voidOrder } from "./money-moves";

// Brings into the ledger what was there before it.

async function carryOver(scope: TransactionScope, order: OrderRow): Promise<void> {
  const { db } = scope;

  const account = await accountOfOrder(scope, order);
  if (account) {
    const [link] = order.linkId ? await db.select().from(purchaseLinks).where(eq(purchaseLinks.id, order.linkId)) : [];
    const { priceCents: listed } = await programmeById(scope, account.programmeId);
    const priceCents = link?.priceCents ?? Math.max(listed, order.agreedCents ?? 0);
    const agreed = order.agreedCents ?? priceCents - (link?.scholarshipCents ?? 0);
    const isFull = order.amountCents === 0 && agreed === priceCents;
    const scholarshipCents = isFull ? priceCents : priceCents - agreed;
    await updateRow(scope.db, orders, order.id, { scholarshipCents });
    await agreeTo(scope, account, { priceCents, scholarshipCents }, order);
  }
  await enterPayment(scope, account, order);
}

/** Oldest first, each on its own day. What is in the ledger already is passed over, so it is safe to stop and repeat. */
export async function openLedger(outer: Scope): Promise<void> {
  const isEntered = (cause: SQL): SQL => sql`exists (select from ${entries} e where e.cause = ${cause})`;
  const paid = await outer.db
    .select()
    .from(orders)
    .where(not(isEntered(sql`'order ' || ${orders}.id`)))
    .orderBy(orders.paidAt, orders.number);
  const given = await outer.db
    .select()
    .from(refunds)
    .innerJoin(orders, eq(orders.id, refunds.orderId))
    .where(and(ne(refunds.state, "failed"), not(isEntered(sql`'refund ' || ${refunds}.id`))));
  const moves = [
    ...paid.map((order) => ({ at: order.paidAt, order, refund: undefined })),
    ...given.map(({ orders: order, refunds: refund }) => ({
      at: new Date(Math.max(+refund.refundedAt, +order.paidAt)),
      order,
      refund,
    })),
  ];
  for (const { at, order, refund } of moves.sort((a, b) => +a.at - +b.at))
    await inTransaction({ ...outer, now: at }, async (scope) => {
      await lockForEdit(scope, "ledger");
      await (refund ? enterRefund(scope, await accountOfOrder(scope, order), refund, false) : carryOver(scope, order));
    });
  const { rows } = await outer.db.execute<{
    id: string;
  }>(sql`select candidate_id as id from ${entries} where candidate_id is not null
    union select candidate_id from ${enrolments} where status = 'enrolled' order by 1`);
  for (let from = 0; from < rows.length; from += 1000)
    await inTransaction(outer, async (scope) => {
      const ids = idsOf(rows.slice(from, from + 1000));
      await holdPeople(scope, ids);
      await followPayers(scope, { ids, aspects: new Set(["seats"]) });
    });
}

/** A school that goes live has no use for the payments that it tried Stripe with. */
export async function prepareBooks(outer: Scope): Promise<void> {
  const { db, services } = outer;
  if ((await readSettings(db)).ledgerIsDue) {
    await openLedger(outer);
    await saveSettings(db, { ledgerIsDue: false });
  }
  if (!isLive(services.config.stripe?.secretKey ?? "")) return;
  for (const order of await db
    .select()
    .from(orders)
    .where(and(eq(orders.isTest, true), isNull(orders.voidedAt))))
    await inTransaction(outer, (scope) => voidOrder(scope, order));
}
