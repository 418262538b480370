import { sql } from "drizzle-orm";
import { boolean, check, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { primaryId } from "~/platform/server/database/columns";

const person = () =>
  uuid()
    .notNull()
    .references(() => candidates.id);

/** Two records that look alike, and that an admin has said are different people. */
export const namesakes = pgTable("namesakes", { candidateId: person(), otherId: person() }, (table) => [
  primaryKey({ columns: [table.candidateId, table.otherId] }),
  check("namesakes_are_in_order", sql`${table.candidateId} < ${table.otherId}`),
]);

/** The people list with its filters, columns and order, under a name. */
export const savedViews = pgTable(
  "saved_views",
  {
    id: primaryId(),
    userId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    name: text().notNull(),
    query: text().notNull(),
    shared: boolean().notNull(),
  },
  (table) => [unique("one_view_per_name").on(table.userId, table.name)],
);
