import { sql } from "drizzle-orm";
import { bigint, check, index, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { candidates } from "~/features/candidates/server/tables";
import { enrolments, programmes } from "~/features/training/server/tables";
import { createdAt, primaryId } from "~/platform/server/database/columns";

/** The books. They name people by id only, and outlive an erasure. */
export const orders = pgTable(
  "orders",
  {
    id: primaryId(),
    number: bigint({ mode: "number" }).notNull().unique().generatedAlwaysAsIdentity(),
    /** The payment provider's id, or an admin's reference. Unique, so that one payment makes one order. */
    paymentReference: text().notNull().unique(),
    candidateId: uuid().references(() => candidates.id),
    programmeId: uuid().references(() => programmes.id),
    /** Null when the payment bought no seat, or the cohort had no room. */
    enrolmentId: uuid().references(() => enrolments.id),
    amountCents: integer().notNull(),
    currency: text().notNull(),
    paidAt: createdAt(),
  },
  (table) => [index().on(table.candidateId), check("orders_are_not_negative", sql`${table.amountCents} >= 0`)],
);

export const refunds = pgTable(
  "refunds",
  {
    id: primaryId(),
    orderId: uuid()
      .notNull()
      .references(() => orders.id),
    refundReference: text().notNull().unique(),
    amountCents: integer().notNull(),
    refundedAt: createdAt(),
  },
  (table) => [index().on(table.orderId), check("refunds_are_positive", sql`${table.amountCents} > 0`)],
);
