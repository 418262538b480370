import { sql } from "drizzle-orm";
import { check, index, integer, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { organizations, users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { cohorts, programmes } from "~/features/school/server/tables";
import type { Workplace } from "~/features/talent/labels";
import type { Tally } from "~/features/talent/schemas";
import type { Place } from "~/platform/places";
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
    /** Outlasts a change of the programme's name. Where it is null, the position says which is meant. */
    programmeId: uuid().references(() => programmes.id, { onDelete: "set null" }),
    location: text().notNull(),
    place: jsonb().$type<Place>(),
    workplace: text().$type<Workplace>().notNull().default("onSite"),
    timeline: text().notNull(),
    openings: integer().notNull(),
    /** Hires whose offers went with their erasure. */
    filledByErased: integer().notNull().default(0),
    skills: text().array().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.organizationId), check("requirements_have_an_opening", sql`${table.openings} >= 1`)],
);

/** The hiring managers who chose not to see names and photos before an inquiry. */
export const nameHiders = pgTable("name_hiders", {
  userId: uuid()
    .primaryKey()
    .references(() => users.id, { onDelete: "cascade" }),
});

const pool = () => ({
  programmeId: uuid()
    .notNull()
    .references(() => programmes.id),
  year: integer().notNull(),
});

/** A cohort's answers, counted when its enrolment closed. */
export const cohortTallies = pgTable("cohort_tallies", {
  cohortId: uuid()
    .primaryKey()
    .references(() => cohorts.id, { onDelete: "cascade" }),
  ...pool(),
  /** Not masked, and read by no procedure. Null once published. */
  tally: jsonb().$type<Tally>(),
});

/** One batch of cohorts, already masked. Never changed once written. */
export const publishedTotals = pgTable("published_totals", {
  id: primaryId(),
  ...pool(),
  people: integer().notNull(),
  shown: jsonb().$type<Tally>().notNull(),
});
