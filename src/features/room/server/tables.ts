import {
  bigint,
  boolean,
  customType,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import { appointments } from "~/features/appointments/server/tables";
import { interviews } from "~/features/interviews/server/tables";
import type { MediaState } from "~/features/room/schemas";
import type { RichText } from "~/platform/rich-text";
import { createdAt, instant } from "~/platform/server/database/columns";

const bytes = customType<{ data: Uint8Array }>({ dataType: () => "bytea" });

/** Made when somebody first comes in. It has the id of its meeting, which is an employer's or the school's. */
export const rooms = pgTable("rooms", {
  id: uuid().primaryKey(),
  interviewId: uuid()
    .unique()
    .references(() => interviews.id, { onDelete: "cascade" }),
  appointmentId: uuid()
    .unique()
    .references(() => appointments.id, { onDelete: "cascade" }),
});

const interviewId = () =>
  uuid()
    .notNull()
    .references(() => rooms.id, { onDelete: "cascade" });

/** Who is in a room, on whichever server process. One seat each, so that a rejoin leaves no ghost. */
export const roomSeats = pgTable(
  "room_seats",
  {
    interviewId: interviewId(),
    /** An applicant has no account, and goes by the id of their record. */
    userId: uuid().notNull(),
    name: text().notNull().default(""),
    /** Sits in without being listed. */
    guest: boolean().notNull().default(false),
    peerId: uuid().notNull(),
    media: jsonb().$type<MediaState>().notNull(),
    /** A seat that its process stops renewing counts as empty. */
    seenAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.interviewId, table.userId] })],
);

export const chatLines = pgTable(
  "chat_lines",
  {
    id: uuid().primaryKey(),
    position: bigint({ mode: "number" }).generatedAlwaysAsIdentity(),
    interviewId: interviewId(),
    author: text().notNull(),
    text: text().notNull(),
    sentAt: createdAt(),
  },
  (table) => [index().on(table.interviewId)],
);

export const codePads = pgTable("code_pads", {
  interviewId: interviewId().primaryKey(),
  /** A Yjs document. */
  state: bytes().notNull(),
});

export const interviewNotes = pgTable(
  "interview_notes",
  {
    interviewId: uuid()
      .notNull()
      .references(() => interviews.id, { onDelete: "cascade" }),
    authorId: uuid()
      .notNull()
      .references(() => users.id, { onDelete: "cascade" }),
    body: jsonb().$type<RichText>().notNull(),
    revision: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.interviewId, table.authorId] })],
);
