import type { SQL, SQLWrapper } from "drizzle-orm";
import { sql } from "drizzle-orm";
import type { AnyPgColumn } from "drizzle-orm/pg-core";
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
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type { z } from "zod";
import { users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { campuses, cohorts, measures, programmes } from "~/features/school/server/tables";
import type { standards } from "~/features/training/attendance/schemas";
import type { ENROLMENT_STATUSES, EVENT_KINDS, REFUND_DECISIONS } from "~/features/training/labels";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";
import { files } from "~/platform/server/tables";

const programmeId = () =>
  uuid()
    .notNull()
    .references(() => programmes.id);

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
    /** The seat that they were moved from, which an Undo gives back. */
    movedFromId: uuid().references((): AnyPgColumn => enrolments.id),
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

/**
 * The id of a person's current enrolment in a programme, or in one cohort of it: the one that is running, or else a
 * graduation, or else the one that ended last. `currentAmong` is the same rule for rows that are not stored yet.
 */
export function currentSeatId(
  candidateId: SQLWrapper | string,
  programmeId: SQLWrapper | string,
  cohortId?: string,
): SQL {
  return sql`(select rival.id from ${enrolments} rival
    where rival.candidate_id = ${candidateId} and rival.programme_id = ${programmeId} and rival.status <> 'released'
      ${cohortId ? sql`and rival.cohort_id = ${cohortId}` : undefined}
    order by rival.status = 'enrolled' desc, rival.status = 'graduated' desc,
      greatest(rival.enrolled_at, rival.ended_at) desc, rival.enrolled_at desc, rival.id limit 1)`;
}

/** A condition on `enrolments`. */
export const isCurrentSeat: SQL = sql`${enrolments}.id = ${currentSeatId(sql`${enrolments}.candidate_id`, sql`${enrolments}.programme_id`)}`;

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
    via: text().$type<"foothold" | "moodle" | "import">().notNull().default("foothold"),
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
    /** Its instructors are reminded if it has none. */
    takesRegister: boolean().notNull().default(false),
    /** iCalendar's SEQUENCE. */
    sequence: integer().notNull().default(0),
    /** One that has marks is kept, and counts for nobody. Any other is deleted. */
    canceledAt: instant(),
    remindedAt: instant(),
    /** Those that it had while it had marks. */
    earlierTimes: jsonb().$type<{ start: string; end: string; until: string; by: string }[]>().notNull().default([]),
  },
  (table) => [
    index().on(table.cohortId, table.start),
    index("registers_to_chase").on(table.end).where(sql`${table.takesRegister} and ${table.remindedAt} is null`),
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

export type EventRow = typeof cohortEvents.$inferSelect;

/** A correction adds a row and stamps the old one. */
export const attendanceMarks = pgTable(
  "attendance_marks",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    eventId: uuid()
      .notNull()
      .references(() => cohortEvents.id),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    /** Null when the mark was taken away. */
    status: text().$type<"present" | "late" | "excused" | "absent">(),
    minutesMissed: integer(),
    via: text().$type<"register" | "check_in" | "import" | "merge">().notNull(),
    markedBy: uuid().references(() => users.id, { onDelete: "set null" }),
    markedAt: createdAt(),
    /** The mark that it took the place of. */
    corrects: bigint({ mode: "number" }),
    replacedAt: instant(),
  },
  (table) => [
    index().on(table.candidateId),
    index().on(table.eventId),
    uniqueIndex("one_current_mark").on(table.eventId, table.candidateId).where(sql`${table.replacedAt} is null`),
  ],
);

export const holidays = pgTable("holidays", {
  id: primaryId(),
  name: text().notNull(),
  from: date().notNull(),
  to: date().notNull(),
  campusId: uuid().references(() => campuses.id, { onDelete: "cascade" }),
});

/** A programme without a row has the usual ones. */
export const programmeStandards = pgTable("programme_standards", {
  programmeId: uuid()
    .primaryKey()
    .references(() => programmes.id, { onDelete: "cascade" }),
  standards: jsonb().$type<z.output<typeof standards>>().notNull(),
});
