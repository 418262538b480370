import { sql } from "drizzle-orm";
import { check, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { organizations, users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { createdAt, primaryId } from "~/platform/server/database/columns";

export const savedCandidates = pgTable(
  "saved_candidates",
  {
    userId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    savedAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.candidateId] }), index().on(table.candidateId)],
);

/** They belong to the company, so all its managers share them. */
export const requirements = pgTable(
  "requirements",
  {
    id: primaryId(),
    organizationId: uuid()
      .notNull()
      .references(() => organizations.id),
    position: text().notNull(),
    location: text().notNull(),
    timeline: text().notNull(),
    openings: integer().notNull(),
    skills: text().array().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.organizationId), check("requirements_have_an_opening", sql`${table.openings} >= 1`)],
);
