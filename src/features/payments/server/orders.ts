import { and, desc, eq, gte, inArray, isNull, lt, lte, max, ne, type SQL, sql } from "drizzle-orm";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { METHODS } from "~/features/payments/labels";
import {
  namedReceipt,
  type Order,
  type OrderQuery,
  order,
  orderQuery,
  orderTotals,
  receipt,
} from "~/features/payments/schemas";
import { programmes } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { byId } from "~/platform/fields";
import { type List, listOf, listQuery, withoutPaging } from "~/platform/lists";
import { inUnits } from "~/platform/money";
import { writeAudit } from "~/platform/server/audit";
import type { Scope } from "~/platform/server/context";
import { onlyRow } from "~/platform/server/database/connection";
import { fetchPage, matchesWords } from "~/platform/server/database/listing";
import { updatedFilter } from "~/platform/server/database/row-changes";
import { found } from "~/platform/server/errors";
import { CSV_ROUTE, csvExport } from "~/platform/server/files/csv-export";
import { download } from "~/platform/server/files/download";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { ordersWithin, ownRows, visibleOrders } from "./access";
import { entries, orders, ordersOf, payerId, refundedCents, refunds } from "./tables";

const name = sql<string | null>`coalesce(nullif(trim(${candidateName}), ''), ${orders.name})`;

const email = sql<string | null>`coalesce(${candidates.email}, ${orders.email})`;

const enrolled = sql<boolean>`exists (select from ${enrolments} e
  where e.candidate_id = ${payerId} and e.programme_id = ${orders.programmeId} and e.status = 'enrolled')`;

/** For a query that joins the candidate. Days are those of the school's zone. */
async function orderFilters(
  { db }: Scope,
  { q, course, method, from, to, candidateId, updatedSince }: Partial<OrderQuery>,
): Promise<SQL | undefined> {
  const { timeZone } = await readSettings(db);
  const startOf = (day: SQL): SQL => sql`(${day})::timestamp at time zone ${timeZone}`;
  return and(
    matchesWords([name, email, orders.number, orders.note, orders.paymentReference], q),
    course
      ? inArray(
          orders.programmeId,
          db.select({ id: programmes.id }).from(programmes).where(eq(programmes.code, course)),
        )
      : undefined,
    candidateId ? ordersOf(await db.select().from(candidates).where(eq(candidates.id, candidateId))) : undefined,
    method && eq(orders.method, method),
    updatedFilter(orders.id, { updatedSince }),
    from ? gte(orders.paidAt, startOf(sql`${from}::date`)) : undefined,
    to ? lt(orders.paidAt, startOf(sql`${to}::date + 1`)) : undefined,
  );
}

async function pageOfOrders(scope: Scope, query: OrderQuery, among?: SQL): Promise<List<Order>> {
  const { db } = scope;
  const matching = and(isNull(orders.voidedAt), among, await orderFilters(scope, query));
  const { id, number, paidAt, description, method, amountCents, candidateId, phone, note, paymentReference } = orders;
  const reference = sql<string | null>`case when ${method} = 'card' then ${paymentReference} else ${note} end`;
  const select = () =>
    db
      .select({
        id,
        number,
        paidAt,
        description,
        method,
        amountCents,
        candidateId,
        phone,
        reference,
        name,
        email,
        refundedCents,
        isTest: orders.isTest,
        enrolled,
      })
      .from(orders)
      .leftJoin(candidates, eq(candidates.id, candidateId))
      .where(matching)
      .$dynamic();
  const page = await fetchPage(db, select, [desc(paidAt), desc(number)], query);
  const given = await db
    .select()
    .from(refunds)
    .where(
      inArray(
        refunds.orderId,
        page.items.map((row) => row.id),
      ),
    )
    .orderBy(refunds.refundedAt);
  return {
    ...page,
    items: page.items.map((row) => ({
      ...row,
      refunds: given.filter(
        ({ orderId, isDispute, state }) => orderId === row.id && !(isDispute && state === "failed"),
      ),
    })),
  };
}

export const listOrders = procedure({
  access: ["payments.read"],
  route: "GET /orders",
  summary: "List orders, latest first",
})
  .input(orderQuery)
  .output(listOf(order))
  .handler(({ input, context }) => pageOfOrders(context, input, visibleOrders(context.actor)));

export const totalOrders = procedure({
  access: ["payments.read"],
  route: "GET /orders/totals",
  summary: "Add up what came and went back for the orders that the filters match, each on the day on which it did",
})
  .input(orderQuery.omit(withoutPaging))
  .output(orderTotals)
  .handler(async ({ input: { from, to, ...filters }, context }) => {
    const total = (counts: SQL): SQL<number> =>
      sql`coalesce(sum(${entries.cashCents}) filter (where ${counts}), 0)`.mapWith(Number);
    const { paidCents, back } = onlyRow(
      await context.db
        .select({ paidCents: total(eq(entries.kind, "payment")), back: total(ne(entries.kind, "payment")) })
        .from(entries)
        .innerJoin(orders, eq(orders.id, entries.orderId))
        .leftJoin(candidates, eq(candidates.id, orders.candidateId))
        .where(
          and(
            ordersWithin(context.actor),
            await orderFilters(context, filters),
            from ? gte(entries.on, from) : undefined,
            to ? lte(entries.on, to) : undefined,
          ),
        ),
    );
    return { paidCents, refundedCents: 0 - back };
  });

export const exportOrders = procedure({
  access: ["payments.read"],
  route: "GET /orders/export",
  summary: "Export the orders that the filters match",
  ...CSV_ROUTE,
})
  .input(orderQuery.omit(withoutPaging))
  .output(download)
  .handler(async ({ input, context }) => {
    const { timeZone, currency } = await readSettings(context.db);
    await writeAudit(context, "orders.exported", {});
    // An order that arrives meanwhile would shift the pages, and one would be counted twice.
    const { last } = onlyRow(await context.db.select({ last: max(orders.number) }).from(orders));
    return csvExport<Order>(
      "orders",
      {
        Order: (row) => row.number,
        Date: (row) => dateIn(row.paidAt, timeZone),
        Name: (row) => row.name,
        Email: (row) => row.email,
        Phone: (row) => row.phone,
        For: (row) => row.description,
        "Paid by": (row) => (row.isTest ? "Test" : METHODS[row.method]),
        Reference: (row) => row.reference,
        Amount: (row) => inUnits(row.amountCents, currency),
        Refunded: (row) => inUnits(row.refundedCents, currency),
      },
      (paging) =>
        pageOfOrders(
          context,
          { ...input, ...paging },
          and(visibleOrders(context.actor), lte(orders.number, last ?? 0)),
        ),
    );
  });

export const listReceipts = procedure({
  access: ["student"],
  route: "GET /me/receipts",
  summary: "List one's own payments",
})
  .input(listQuery.omit({ q: true }))
  .output(listOf(receipt))
  .handler(({ input, context }) => pageOfOrders(context, input, ownRows(context, orders)));

export const getReceipt = procedure({
  access: ["student"],
  route: "GET /me/receipts/{id}",
  summary: "Read the receipt of one of one's own payments",
})
  .input(byId)
  .output(namedReceipt)
  .handler(async ({ input, context }) => {
    const which = and(eq(orders.id, input.id), ownRows(context, orders));
    return found((await pageOfOrders(context, { page: 1, pageSize: 2 }, which)).items);
  });
