import { sql } from "drizzle-orm";
import { check, index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { candidates } from "~/features/candidates/server/tables";
import { createdAt, primaryId } from "~/platform/server/database/columns";

const person = () =>
  uuid()
    .notNull()
    .references(() => candidates.id);

/** What gave way when another record was merged into this one. */
export const merges = pgTable(
  "merges",
  {
    id: primaryId(),
    candidateId: person(),
    name: text().notNull(),
    notes: text().array().notNull(),
    at: createdAt(),
  },
  (table) => [index().on(table.candidateId)],
);

/** Two records that look alike, and that an admin has said are different people. */
export const namesakes = pgTable("namesakes", { candidateId: person(), otherId: person() }, (table) => [
  primaryKey({ columns: [table.candidateId, table.otherId] }),
  check("namesakes_are_in_order", sql`${table.candidateId} < ${table.otherId}`),
]);
