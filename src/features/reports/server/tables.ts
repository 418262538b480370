import { date, integer, jsonb, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import type { Step } from "~/features/reports/fairness/labels";
import type { BatchVerdict } from "~/features/reports/fairness/schemas";
import type { PublishedCohort } from "~/features/reports/outcomes/schemas";
import { cohorts } from "~/features/school/server/tables";
import { primaryId } from "~/platform/server/database/columns";

/** What the public site shows, as it was on the day of publishing. Nothing that is withheld is stored. */
export const publishedOutcomes = pgTable("published_outcomes", {
  cohortId: uuid()
    .primaryKey()
    .references(() => cohorts.id, { onDelete: "cascade" }),
  figures: jsonb().$type<PublishedCohort>().notNull(),
});

/** One step of the people who began between two days. It is judged once, and never changed. */
export const fairnessBatches = pgTable(
  "fairness_batches",
  {
    id: primaryId(),
    step: text().$type<Step>().notNull(),
    from: date(),
    through: date().notNull(),
    people: integer().notNull(),
    verdicts: jsonb().$type<BatchVerdict[]>().notNull(),
  },
  (table) => [unique().on(table.step, table.through)],
);
