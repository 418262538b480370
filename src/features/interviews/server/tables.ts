import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  date,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  smallint,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import { organizations, users } from "~/features/accounts/server/tables";
import { appointments } from "~/features/appointments/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { FeedbackDraft, Ratings } from "~/features/interviews/feedback/schemas";
import type { Decision, InterviewState, Side } from "~/features/interviews/labels";
import { requirements } from "~/features/talent/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

/** An inquiry, and the interview that it becomes. */
export const interviews = pgTable(
  "interviews",
  {
    id: primaryId(),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    organizationId: uuid()
      .notNull()
      .references(() => organizations.id),
    interviewerId: uuid()
      .notNull()
      .references(() => users.id),
    requirementId: uuid().references(() => requirements.id, { onDelete: "set null" }),
    role: text().notNull(),
    /** An inquiry that is held is `invited` and `withheld`; one that has expired is `invited` past `lastSlotAt`. */
    status: text().$type<Exclude<InterviewState, "held" | "expired">>().notNull().default("invited"),
    /** The school has not passed it on, so the candidate knows nothing of it. */
    withheld: boolean().notNull().default(false),
    weekdays: smallint().array().notNull(),
    skippedDates: date().array().notNull().default([]),
    startHour: smallint().notNull(),
    endHour: smallint().notNull(),
    durationMinutes: smallint().notNull(),
    timeZone: text().notNull(),
    meetingUrl: text(),
    createdAt: createdAt(),
    /** The days on offer count from here. */
    offeredAt: createdAt(),
    /** How often new times have been offered. */
    round: integer().notNull().default(0),
    lastSlotAt: instant().notNull(),
    bookedAt: instant(),
    startsAt: instant(),
    candidateZone: text(),
    /** iCalendar's SEQUENCE. */
    sequence: integer().notNull().default(0),
    /** When the last reminder, chaser or expiry mail was due. */
    lastNoticeAt: instant(),
    /** Set once it is declined or cancelled, or decided before its time. */
    endedAt: instant(),
    endedBy: text().$type<Side>(),
    endNote: text(),
  },
  (table) => [
    index().on(table.candidateId),
    index().on(table.organizationId),
    index().on(table.status),
    index("interviews_latest_first").on(
      sql`coalesce(${table.endedAt}, ${table.startsAt}, ${table.createdAt}) desc`,
      table.id,
    ),
    check("booked_interviews_have_a_time", sql`${table.status} <> 'booked' or ${table.startsAt} is not null`),
  ],
);

const interviewId = () =>
  uuid()
    .notNull()
    .references(() => interviews.id, { onDelete: "cascade" });

export const interviewColleagues = pgTable(
  "interview_colleagues",
  {
    interviewId: interviewId(),
    userId: uuid()
      .notNull()
      .references(() => users.id),
  },
  (table) => [primaryKey({ columns: [table.interviewId, table.userId] }), index().on(table.userId)],
);

/**
 * Who is busy when. A migration adds the exclusion constraint `no_overlapping_interviews`, which Drizzle cannot
 * describe: no two rows of one person may overlap.
 */
export const attendances = pgTable(
  "attendances",
  {
    interviewId: uuid().references(() => interviews.id, { onDelete: "cascade" }),
    /** In its place, for an interview with the school. */
    appointmentId: uuid().references(() => appointments.id, { onDelete: "cascade" }),
    /** A candidate's id or a user's. */
    personId: uuid().notNull(),
    start: instant().notNull(),
    end: instant().notNull(),
  },
  (table) => [unique().on(table.interviewId, table.personId), unique().on(table.appointmentId, table.personId)],
);

export const feedback = pgTable(
  "feedback",
  {
    interviewId: interviewId(),
    authorId: uuid()
      .notNull()
      .references(() => users.id),
    ratings: jsonb().$type<Ratings>().notNull(),
    comments: text(),
    decision: text().$type<Decision>().notNull(),
    /** The lead interviewer's, which counts. A colleague's decision is advice. */
    deciding: boolean().notNull().default(true),
    handedToId: uuid().references(() => users.id),
    newMeeting: date(),
    submittedAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.interviewId, table.authorId] })],
);

export const feedbackDrafts = pgTable(
  "feedback_drafts",
  {
    interviewId: interviewId(),
    authorId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    answers: jsonb().$type<FeedbackDraft>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.interviewId, table.authorId] })],
);
