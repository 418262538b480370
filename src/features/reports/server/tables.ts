import { jsonb, pgTable, uuid } from "drizzle-orm/pg-core";
import type { PublishedCohort } from "~/features/reports/outcomes/schemas";
import { cohorts } from "~/features/school/server/tables";

/** What the public site shows, as it was on the day of publishing. Nothing that is withheld is stored. */
export const publishedOutcomes = pgTable("published_outcomes", {
  cohortId: uuid()
    .primaryKey()
    .references(() => cohorts.id, { onDelete: "cascade" }),
  figures: jsonb().$type<PublishedCohort>().notNull(),
});
