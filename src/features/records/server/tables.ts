import { sql } from "drizzle-orm";
import { check, pgTable, primaryKey, uuid } from "drizzle-orm/pg-core";
import { candidates } from "~/features/candidates/server/tables";

const person = () =>
  uuid()
    .notNull()
    .references(() => candidates.id);

/** Two records that look alike, and that an admin has said are different people. */
export const namesakes = pgTable("namesakes", { candidateId: person(), otherId: person() }, (table) => [
  primaryKey({ columns: [table.candidateId, table.otherId] }),
  check("namesakes_are_in_order", sql`${table.candidateId} < ${table.otherId}`),
]);
