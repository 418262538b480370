import { sql } from "drizzle-orm";
import {
  boolean,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import { candidates } from "~/features/candidates/server/tables";
import type { ITEM_TROUBLES } from "~/features/moodle/labels";
import { measures, programmes } from "~/features/school/server/tables";
import { instant, primaryId } from "~/platform/server/database/columns";

const programmeId = () =>
  uuid()
    .notNull()
    .references(() => programmes.id);

/** The row is written before Moodle is called, so that no account can come about that Foothold has no note of. */
export const moodleAccounts = pgTable(
  "moodle_accounts",
  {
    id: primaryId(),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    /** Null until the account has been made or found. */
    moodleUserId: integer().unique(),
    /** It was there before Foothold came looking, so erasure leaves it standing. */
    adopted: boolean().notNull().default(false),
    /** The second account of somebody whose records were merged. */
    spare: boolean().notNull().default(false),
    /** Recognises the account once the name and address are erased. */
    usernameHash: text(),
    /** What the record said when Moodle was last brought in step with it. */
    details: jsonb().$type<{ first: string; last: string; email: string }>(),
    failure: text(),
  },
  (table) => [
    index().on(table.candidateId),
    uniqueIndex("one_moodle_account_in_use").on(table.candidateId).where(sql`not ${table.spare}`),
  ],
);

export const moodleEnrolments = pgTable(
  "moodle_enrolments",
  {
    accountId: uuid()
      .notNull()
      .references(() => moodleAccounts.id, { onDelete: "cascade" }),
    courseId: integer().notNull(),
    programmeId: programmeId(),
    /** Null while a change has been asked for and not acknowledged. */
    suspended: boolean(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.courseId] })],
);

/** People whom an admin added by hand, which earns the course as a pass does. */
export const moodleAdditions = pgTable(
  "moodle_additions",
  {
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    programmeId: programmeId(),
  },
  (table) => [primaryKey({ columns: [table.candidateId, table.programmeId] })],
);

/** A course's grade items, and the measure that each feeds. */
export const moodleItems = pgTable(
  "moodle_items",
  {
    programmeId: programmeId(),
    itemId: integer().notNull(),
    courseId: integer().notNull(),
    position: integer().notNull(),
    name: text().notNull(),
    measureId: uuid().references(() => measures.id, { onDelete: "set null" }),
    /** An admin has saved the choice. Until then it is a guess. */
    chosen: boolean().notNull().default(false),
    state: text().$type<"read" | keyof typeof ITEM_TROUBLES>().notNull().default("read"),
  },
  (table) => [primaryKey({ columns: [table.programmeId, table.itemId] })],
);

/** What Moodle said last. Only a change of it replaces a grade, so one that was typed since then stands. */
export const moodleGrades = pgTable(
  "moodle_grades",
  {
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    measureId: uuid()
      .notNull()
      .references(() => measures.id, { onDelete: "cascade" }),
    value: doublePrecision().notNull(),
  },
  (table) => [primaryKey({ columns: [table.candidateId, table.measureId] })],
);

/** A programme's last pull that succeeded, and the failure since then, if any. */
export const moodlePulls = pgTable("moodle_pulls", {
  programmeId: programmeId().primaryKey(),
  pulledAt: instant(),
  students: integer().notNull().default(0),
  changed: integer().notNull().default(0),
  /** Moodle's ids of the people in the course who match no record. */
  strangers: integer().array().notNull().default([]),
  /** How many whom Foothold enrolled were not in Moodle's report. */
  absent: integer().notNull().default(0),
  failure: text(),
});
