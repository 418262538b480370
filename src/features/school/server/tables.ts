import { sql } from "drizzle-orm";
import { bigint, boolean, check, date, integer, jsonb, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import type { OwnField } from "~/features/school/field-schemas";
import type { Format } from "~/features/school/labels";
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
  /** What employers call it, until it is renamed. */
  shortName: text(),
  format: text().$type<Format>(),
  /** The school's own words for the format. */
  formatNote: text(),
  description: text(),
  /** Answers to "Is it for me?". */
  facts: jsonb().$type<{ title: string; text: string }[]>().notNull().default([]),
  archived: boolean().notNull().default(false),
});

export const campuses = pgTable("campuses", {
  id: primaryId(),
  name: text().notNull(),
  address: text(),
  timeZone: text().notNull(),
});

const programmeId = () =>
  uuid()
    .notNull()
    .references(() => programmes.id);

/** What a programme grades: the overall override at position 0, its skills, and from 21 on any further measures. */
export const measures = pgTable(
  "measures",
  {
    id: primaryId(),
    programmeId: programmeId(),
    position: integer().notNull(),
    kind: text().$type<"overall" | "skill" | "extra">().notNull(),
    label: text().notNull(),
    /** A skill's share of the overall grade, against the others'. */
    weight: integer().notNull().default(1),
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
    campusId: uuid().references(() => campuses.id),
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

/** What the school keeps about a person besides what Foothold does. Its key, type and sensitivity never change. */
export const fields = pgTable("fields", {
  id: primaryId(),
  position: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
  key: text().notNull().unique(),
  label: text().notNull(),
  type: text().$type<OwnField["type"]>().notNull(),
  choices: jsonb().$type<OwnField["choices"]>().notNull().default([]),
  visibility: text().$type<OwnField["visibility"]>().notNull().default("staff"),
  sensitive: boolean().notNull().default(false),
  editable: boolean().notNull().default(false),
  column: boolean().notNull().default(false),
  retired: boolean().notNull().default(false),
});
