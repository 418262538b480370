import { index, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import type { CalendarFailure } from "~/features/calendars/labels";
import type { OddEvent } from "~/features/calendars/schemas";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

export const calendarChoices = pgTable("calendar_choices", {
  userId: uuid()
    .primaryKey()
    .references(() => users.id, { onDelete: "cascade" }),
  option: text().$type<"email">().notNull(),
});

export const calendarFeeds = pgTable("calendar_feeds", {
  userId: uuid()
    .primaryKey()
    .references(() => users.id, { onDelete: "cascade" }),
  tokenHash: text().notNull().unique(),
  createdAt: createdAt(),
});

export const calendarConnections = pgTable("calendar_connections", {
  id: primaryId(),
  /** Null once it is disconnected. The row stays until its events have been taken out of the calendar. */
  userId: uuid()
    .unique()
    .references(() => users.id, { onDelete: "set null" }),
  /** The account and its password or grant, encrypted. */
  sealedAccount: text().notNull(),
  /** The same for all connections to one calendar. */
  calendarHash: text().notNull(),
  /** Where all-day events begin and end. */
  timeZone: text().notNull(),
  connectedAt: createdAt(),
  /** When busy times were last read. */
  syncedAt: instant(),
  dueAt: createdAt(),
  failure: text().$type<CalendarFailure>(),
  failingSince: instant(),
  /** When its owner was last mailed about a failure. */
  toldAt: instant(),
  /** The only titles that are kept, so that the owner can find these events. Nobody else is shown them. */
  oddEvents: jsonb().$type<OddEvent[]>().notNull().default([]),
});

const connectionId = () =>
  uuid()
    .notNull()
    .references(() => calendarConnections.id, { onDelete: "cascade" });

export const calendarBusyTimes = pgTable(
  "calendar_busy_times",
  { connectionId: connectionId(), start: instant().notNull(), end: instant().notNull() },
  (table) => [index().on(table.connectionId)],
);

/** What has been written to a calendar, or may have been. It outlives its interview, so that the event can be removed. */
export const calendarEntries = pgTable(
  "calendar_entries",
  {
    connectionId: connectionId(),
    uid: text().notNull(),
    interviewId: uuid().notNull(),
    remoteId: text(),
    /** A hash of what the calendar is known to hold. */
    version: text(),
  },
  (table) => [primaryKey({ columns: [table.connectionId, table.uid] }), index().on(table.interviewId)],
);
