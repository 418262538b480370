import { sql } from "drizzle-orm";
import { boolean, check, date, integer, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { primaryId } from "~/platform/server/database/columns";

export const programmes = pgTable("programmes", {
  id: primaryId(),
  code: text().notNull().unique(),
  position: integer().notNull(),
  name: text().notNull(),
  graduateTitle: text().notNull(),
  summary: text().notNull(),
  weeks: integer().notNull(),
  hoursPerWeek: integer().notNull(),
  priceCents: integer().notNull(),
  applicationsOpen: boolean().notNull().default(true),
  moodleCourseId: integer(),
});

const programmeId = () =>
  uuid()
    .notNull()
    .references(() => programmes.id);

/** What a programme grades: the overall override at position 0, five skills, then any further measures. */
export const measures = pgTable(
  "measures",
  {
    id: primaryId(),
    programmeId: programmeId(),
    position: integer().notNull(),
    kind: text().$type<"overall" | "skill" | "extra">().notNull(),
    label: text().notNull(),
  },
  (table) => [unique("one_measure_per_position").on(table.programmeId, table.position)],
);

export const cohorts = pgTable(
  "cohorts",
  {
    id: primaryId(),
    programmeId: programmeId(),
    name: text().notNull(),
    startsOn: date().notNull(),
    endsOn: date().notNull(),
    lastRefundOn: date().notNull(),
    capacity: integer().notNull(),
  },
  (table) => [
    unique("one_cohort_per_name").on(table.programmeId, table.name),
    check("cohorts_end_after_they_start", sql`${table.startsOn} <= ${table.endsOn}`),
  ],
);

/** Other spellings that count as one skill, wherever skills are compared. */
export const skillNames = pgTable("skill_names", {
  id: primaryId(),
  name: text().notNull(),
  aliases: text().array().notNull(),
});
