import { and, eq, inArray, isNotNull, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  check,
  date,
  index,
  integer,
  jsonb,
  pgTable,
  text,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import { candidates } from "~/features/candidates/server/tables";
import type { EntryKind, INTERVALS, METHODS, REFUND_STATES } from "~/features/payments/labels";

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
    /** What has been paid or covered in other ways. Null where the link asks for the whole price, whatever happens. */
    creditCents: integer(),
    /** It stays open until its plan is paid, and the payer says how much. */
    forPlan: boolean().notNull().default(false),
    /** For a graduate who takes the program again: which of their tuitions it asks for, from 2. */
    round: integer(),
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
    /** What is owed has changed since it began, so it is to be closed. */
    stale: boolean().notNull().default(false),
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

/** Each payment and its receipt. They outlive an erasure, without the name. */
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
    /** Of a payment that was recorded before there was a ledger: the whole price, less any scholarship. */
    agreedCents: integer(),
    /** What it named, also where an earlier order had named the same. */
    scholarshipCents: integer().notNull().default(0),
    currency: text().notNull(),
    paidAt: createdAt(),
    isTest: boolean().notNull().default(false),
    /** It was a mistake or a test. Only the ledger still shows it. */
    voidedAt: instant(),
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
    /** The bank's doing: pending while it is open, succeeded when it is lost, and failed when it is won. */
    isDispute: boolean().notNull().default(false),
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
  return and(
    isNull(orders.voidedAt),
    or(inArray(orders.candidateId, ids), and(tuitionByAddress, inArray(orders.email, addresses))),
  );
}

/** News of a refund or a dispute that has overtaken that of its payment. */
export const earlyReports = pgTable("early_reports", {
  id: primaryId(),
  paymentReference: text().notNull(),
  report: jsonb().$type<{ id: string; status: string | null; amount: number; isDispute: boolean }>().notNull(),
  createdAt: createdAt(),
});

export const funds = pgTable("funds", {
  id: primaryId(),
  name: text().notNull().unique(),
  budgetCents: integer().notNull(),
});

export const invoices = pgTable("invoices", {
  id: primaryId(),
  /** Without gaps. */
  number: integer().notNull().unique(),
  sponsor: text().notNull(),
  address: text(),
  reference: text(),
  issuedOn: date().notNull(),
  dueOn: date().notNull(),
  voidedAt: instant(),
});

/** The books. A trigger refuses to delete a row or to change its kind, days or amounts: a mistake gets a second entry. */
export const entries = pgTable(
  "ledger_entries",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    // Whose account it is on. The fee and a sponsor's payments are on nobody's.
    candidateId: uuid().references(() => candidates.id),
    email: text(),
    programmeId: uuid().references(() => programmes.id),
    kind: text().$type<EntryKind>().notNull(),
    /** What it adds to the balance of the account. */
    owedCents: integer().notNull(),
    /** What it adds to the school's money. */
    cashCents: integer().notNull(),
    /** The day on which it happened. */
    on: date().notNull(),
    /** The day on which it was entered, by which it belongs to a period for good. */
    bookedOn: date().notNull(),
    /** Makes a repeat the same entry. */
    cause: text().unique(),
    reverses: bigint({ mode: "number" }).unique(),
    orderId: uuid().references(() => orders.id),
    fundId: uuid().references(() => funds.id),
    invoiceId: uuid().references(() => invoices.id),
    note: text(),
  },
  (table) => [
    index().on(table.candidateId),
    index().on(table.email).where(sql`${table.email} is not null`),
    index().on(table.bookedOn, table.id),
    index().on(table.orderId),
    index().on(table.fundId).where(sql`${table.fundId} is not null`),
    index().on(table.invoiceId).where(sql`${table.invoiceId} is not null`),
  ],
);

export type Entry = typeof entries.$inferSelect;

/** It is no reversal, and has none. */
export const stands: SQL<boolean> = sql`(${entries}.reverses is null and not exists (select from ${entries} undoing where undoing.reverses = ${entries}.id))`;

export const planTemplates = pgTable(
  "plan_templates",
  {
    id: primaryId(),
    programmeId: uuid()
      .notNull()
      .references(() => programmes.id, { onDelete: "cascade" }),
    name: text().notNull(),
    depositCents: integer().notNull(),
    count: integer().notNull(),
    every: text().$type<keyof typeof INTERVALS>().notNull(),
    /** Then every seat that is offered comes with it. */
    acceptsSeat: boolean().notNull(),
  },
  (table) => [uniqueIndex().on(table.programmeId, table.name)],
);

/** A plan is part of its link, and ends when that is revoked. */
export const paymentPlans = pgTable("payment_plans", {
  linkId: uuid()
    .primaryKey()
    .references(() => purchaseLinks.id),
  instalments: jsonb().$type<{ dueOn: string; amountCents: number }[]>().notNull(),
  hasDeposit: boolean().notNull(),
  acceptsSeat: boolean().notNull(),
  /** Only for a plan that came with a seat, whose days follow that seat. */
  seatEvery: text().$type<keyof typeof INTERVALS>(),
  /** Reminders up to this day have been sent, or came before the plan. */
  remindedOn: date().notNull(),
});

export type OrderRow = typeof orders.$inferSelect;
