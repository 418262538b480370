import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { check, date, index, pgTable, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { candidates } from "~/features/candidates/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

/** What a mailed privacy link opens: an address, because its owner may have no record. */
export const privacyVisits = pgTable("privacy_visits", {
  id: primaryId(),
  email: text().notNull(),
  createdAt: createdAt(),
});

/** Names its person by address, like a message. The dates outlive the erasure, to show that it was done in time. */
export const erasureRequests = pgTable(
  "erasure_requests",
  {
    id: primaryId(),
    email: text(),
    note: text(),
    state: text().$type<"open" | "erased" | "declined" | "withdrawn">().notNull().default("open"),
    requestedAt: createdAt(),
    dueOn: date().notNull(),
    closedAt: instant(),
    /** Why it was declined, as the person was told. */
    reason: text(),
  },
  (table) => [
    index().on(table.email),
    check("open_requests_have_an_address", sql`${table.state} <> 'open' or ${table.email} is not null`),
  ],
);

export const legalHolds = pgTable(
  "legal_holds",
  {
    id: primaryId(),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    reason: text().notNull(),
    placedAt: createdAt(),
    liftedAt: instant(),
    liftReason: text(),
  },
  (table) => [
    index().on(table.candidateId),
    uniqueIndex("one_standing_hold").on(table.candidateId).where(sql`${table.liftedAt} is null`),
  ],
);

/** Whether the value is the id, account or address of somebody under a legal hold. Never null. */
export function isHeld(value: SQLWrapper, as: "id" | "user_id" | "email"): SQL<boolean> {
  return sql`exists (select from ${legalHolds} hold join ${candidates} held on held.id = hold.candidate_id
    where hold.lifted_at is null and held.${sql.identifier(as)} = ${value})`;
}
