import { and, eq, inArray, isNotNull, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import { bigint, check, date, index, integer, pgTable, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { candidates } from "~/features/candidates/server/tables";
import type { METHODS, REFUND_STATES } from "~/features/payments/labels";
import { cohorts, programmes } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

/** Its id is the secret in its address. */
export const purchaseLinks = pgTable(
  "purchase_links",
  {
    id: primaryId(),
    candidateId: uuid().references(() => candidates.id),
    /** For somebody who has no record yet. */
    email: text(),
    programmeId: uuid()
      .notNull()
      .references(() => programmes.id),
    cohortId: uuid().references(() => cohorts.id, { onDelete: "set null" }),
    priceCents: integer().notNull(),
    scholarshipCents: integer().notNull(),
    expiresOn: date(),
    createdAt: createdAt(),
    revokedAt: instant(),
  },
  (table) => [index().on(table.candidateId), index().on(table.createdAt, table.id)],
);

/** One try at paying by card: a hosted Checkout for a link, or the fee on our own page. */
export const cardPayments = pgTable(
  "card_payments",
  {
    id: primaryId(),
    linkId: uuid().references(() => purchaseLinks.id),
    /** The Checkout Session, or the fee's PaymentIntent. */
    stripeId: text().unique(),
    /** For the receipt of a payer who has no record. */
    language: text(),
    /** `review` is money that arrived in another amount or currency than was asked. */
    state: text().$type<"open" | "processing" | "paid" | "failed" | "review">().notNull().default("open"),
    amountCents: integer().notNull(),
    description: text().notNull(),
    name: text(),
    email: text(),
    phone: text(),
    createdAt: createdAt(),
  },
  (table) => [
    uniqueIndex("one_live_checkout").on(table.linkId).where(sql`${table.state} in ('open', 'processing', 'review')`),
    index().on(table.state),
  ],
);

/** The books. They outlive an erasure, without the name. */
export const orders = pgTable(
  "orders",
  {
    id: primaryId(),
    number: bigint({ mode: "number" }).notNull().unique().generatedAlwaysAsIdentity(),
    /** Stripe's PaymentIntent, or the id of an admin's request. Unique, so that one payment makes one order. */
    paymentReference: text().notNull().unique(),
    method: text().$type<keyof typeof METHODS>().notNull().default("other"),
    cardPaymentId: uuid()
      .unique()
      .references(() => cardPayments.id),
    linkId: uuid().references(() => purchaseLinks.id),
    candidateId: uuid().references(() => candidates.id),
    // The payer, where there is no record.
    name: text(),
    email: text(),
    phone: text(),
    description: text().notNull().default(""),
    /** An admin's words, such as the bank's reference. */
    note: text(),
    programmeId: uuid().references(() => programmes.id),
    /** Null when the payment bought no seat, or the cohort had no room. */
    enrolmentId: uuid().references(() => enrolments.id),
    amountCents: integer().notNull(),
    /** For a recorded payment, which may be one of several: the whole price that was agreed, less any scholarship. */
    agreedCents: integer(),
    currency: text().notNull(),
    paidAt: createdAt(),
  },
  (table) => [
    index().on(table.candidateId),
    index().on(table.linkId),
    index().on(table.paidAt, table.id),
    check("orders_are_not_negative", sql`${table.amountCents} >= 0`),
  ],
);

export const refunds = pgTable(
  "refunds",
  {
    id: primaryId(),
    orderId: uuid()
      .notNull()
      .references(() => orders.id),
    /** Stripe's id for it, and until that is known our own. */
    refundReference: text().notNull().unique(),
    state: text().$type<keyof typeof REFUND_STATES>().notNull().default("succeeded"),
    amountCents: integer().notNull(),
    refundedAt: createdAt(),
  },
  (table) => [index().on(table.orderId), check("refunds_are_positive", sql`${table.amountCents} > 0`)],
);

/** What has gone back of an order, or is on its way back. */
export const refundedCents: SQL<number> = sql`(select coalesce(sum(${refunds.amountCents}), 0)::int from ${refunds}
  where ${and(eq(refunds.orderId, orders.id), ne(refunds.state, "failed"))})`;

/** Tuition that was paid before its person had a record names them by address alone. A fee names no record. */
const tuitionByAddress = and(isNull(orders.candidateId), isNotNull(orders.programmeId));

/** The id of the record that an order belongs to. To find a person's orders, use `ordersOf`. */
export const payerId: SQL<string | null> = sql`coalesce(${orders.candidateId},
  (select ${candidates.id} from ${candidates} where ${and(tuitionByAddress, eq(candidates.email, orders.email))}))`;

/** No index holds the address, so this passes over every order that names no record. Ask once for all of a page. */
export function ordersOf(people: { id: string; email: string | null }[]): SQL | undefined {
  const ids = people.map(({ id }) => id);
  const addresses = people.flatMap(({ email }) => email ?? []);
  return or(inArray(orders.candidateId, ids), and(tuitionByAddress, inArray(orders.email, addresses)));
}
