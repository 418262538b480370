import type { SQL } from "drizzle-orm";
import { eq } from "drizzle-orm";
import { date, index, integer, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import type { APPOINTMENT_STATES, Purpose } from "~/features/appointments/labels";
import type { WeeklyHours } from "~/features/appointments/schemas";
import { candidates } from "~/features/candidates/server/tables";
import { programmes } from "~/features/school/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

const purpose = () => text().$type<Purpose>().notNull().default("admission");

/** When a member of staff can be booked. */
export const publishedHours = pgTable(
  "published_hours",
  {
    hostId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    purpose: purpose(),
    weekly: jsonb().$type<WeeklyHours[]>().notNull(),
    daysOff: date().array().notNull(),
    timeZone: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.hostId, table.purpose] })],
);

const timeAndHost = () => ({
  hostId: uuid().references(() => users.id, { onDelete: "set null" }),
  startsAt: instant().notNull(),
  endsAt: instant().notNull(),
  /** iCalendar's SEQUENCE. */
  sequence: integer().notNull().default(0),
});

export const infoSessions = pgTable("info_sessions", {
  id: primaryId(),
  /** Null for every programme. */
  programmeId: uuid().references(() => programmes.id, { onDelete: "cascade" }),
  ...timeAndHost(),
  seats: integer().notNull(),
  place: text().notNull(),
  canceledAt: instant(),
});

export type SessionRow = typeof infoSessions.$inferSelect;

/** An interview with the school, time with a coach, or a place in a session, whose time, place and host it copies. */
export const appointments = pgTable(
  "appointments",
  {
    id: primaryId(),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    programmeId: uuid()
      .notNull()
      .references(() => programmes.id),
    purpose: purpose(),
    /** Empty for coaching. */
    stepId: text().notNull(),
    sessionId: uuid().references(() => infoSessions.id),
    ...timeAndHost(),
    /** Null for the school's interview room. */
    place: text(),
    status: text().$type<keyof typeof APPOINTMENT_STATES>().notNull().default("booked"),
    /** The applicant's. */
    timeZone: text(),
    bookedAt: createdAt(),
    /** When the last reminder was due. */
    lastNoticeAt: instant(),
    endedAt: instant(),
    note: text(),
  },
  (table) => [index().on(table.candidateId), index().on(table.hostId, table.startsAt), index().on(table.sessionId)],
);

export type AppointmentRow = typeof appointments.$inferSelect;

export const forAdmission: SQL = eq(appointments.purpose, "admission");

export const forCoaching: SQL = eq(appointments.purpose, "coaching");
