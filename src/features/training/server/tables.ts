import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  check,
  date,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { ENROLMENT_STATUSES, EVENT_KINDS, REFUND_DECISIONS } from "~/features/training/labels";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";
import { files } from "~/platform/server/tables";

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

export const cohortInstructors = pgTable(
  "cohort_instructors",
  {
    cohortId: uuid()
      .notNull()
      .references(() => cohorts.id),
    userId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
  },
  (table) => [primaryKey({ columns: [table.cohortId, table.userId] })],
);

export const enrolments = pgTable(
  "enrolments",
  {
    id: primaryId(),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    programmeId: programmeId(),
    cohortId: uuid()
      .notNull()
      .references(() => cohorts.id),
    /** A seat that was declined, taken back or swapped for another is released: the person was never of this cohort. */
    status: text().$type<keyof typeof ENROLMENT_STATUSES | "released">().notNull().default("enrolled"),
    /** Frozen at enrolment, because it decides who counts in the employment rate. */
    seeksWork: boolean(),
    enrolledAt: createdAt(),
    endedAt: instant(),
    endReason: text(),
    /** When they took a later seat in the programme, from which on their grades are that cohort's. */
    gradesClosedAt: instant(),
    /** Set on withdrawal. */
    refund: text().$type<keyof typeof REFUND_DECISIONS>(),
  },
  (table) => [
    index().on(table.candidateId),
    index().on(table.cohortId, table.status),
    index("seats_by_programme").on(table.programmeId, table.candidateId).where(sql`${table.status} <> 'released'`),
    index("refunds_to_decide").on(table.endedAt).where(sql`${table.refund} = 'undecided'`),
    uniqueIndex("one_running_enrolment")
      .on(table.candidateId, table.programmeId)
      .where(sql`${table.status} = 'enrolled'`),
    check("ended_enrolments_are_dated", sql`(${table.status} = 'enrolled') = (${table.endedAt} is null)`),
  ],
);

/** A change adds a row and stamps the old one, which keeps each grade's history. */
export const grades = pgTable(
  "grades",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    measureId: uuid()
      .notNull()
      .references(() => measures.id),
    /** Null when the grade was cleared. */
    value: doublePrecision(),
    via: text().$type<"foothold" | "moodle">().notNull().default("foothold"),
    recordedBy: uuid().references(() => users.id, { onDelete: "set null" }),
    recordedAt: createdAt(),
    replacedAt: instant(),
  },
  (table) => [
    index().on(table.candidateId),
    uniqueIndex("one_current_grade").on(table.candidateId, table.measureId).where(sql`${table.replacedAt} is null`),
    check("grades_are_percentages", sql`${table.value} between 0 and 100`),
  ],
);

/** A weekly event is one row per week, which share a series. */
export const cohortEvents = pgTable(
  "cohort_events",
  {
    id: primaryId(),
    cohortId: uuid()
      .notNull()
      .references(() => cohorts.id),
    seriesId: uuid(),
    kind: text().$type<keyof typeof EVENT_KINDS>().notNull(),
    title: text().notNull(),
    /** A room, or the link to a call. */
    place: text(),
    start: instant().notNull(),
    end: instant().notNull(),
  },
  (table) => [
    index().on(table.cohortId, table.start),
    check("events_end_after_they_start", sql`${table.start} < ${table.end}`),
  ],
);

export const mentors = pgTable("mentors", {
  id: primaryId(),
  name: text().notNull(),
  title: text().notNull(),
  photoFileId: uuid().references(() => files.id, { onDelete: "set null" }),
});

export const mentorships = pgTable(
  "mentorships",
  {
    candidateId: uuid()
      .primaryKey()
      .references(() => candidates.id),
    mentorId: uuid()
      .notNull()
      .references(() => mentors.id, { onDelete: "cascade" }),
    /** What the mentor says of this person, shown on their profile. */
    recommendation: text(),
  },
  (table) => [index().on(table.mentorId)],
);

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
    state: text().$type<"read" | "unscaled" | "missing">().notNull().default("read"),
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
