import { index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import type { InternshipApplication, Message } from "~/features/inbox/schemas";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";
import { files } from "~/platform/server/tables";

const received = () => ({
  id: primaryId(),
  email: text().notNull(),
  /** Makes a repeated submission the same row. */
  fingerprint: text().notNull().unique(),
  createdAt: createdAt(),
  handledAt: instant(),
});

export const messages = pgTable(
  "messages",
  {
    ...received(),
    kind: text().$type<Message["kind"]>().notNull(),
    firstName: text().notNull(),
    lastName: text().notNull(),
    whoAreYou: text().$type<Message["whoAreYou"]>().notNull(),
    message: text().notNull(),
    /** The sender of a help message, whose address may change later. */
    userId: uuid(),
    /** That in which they read the page. */
    language: text(),
  },
  (table) => [index().on(table.createdAt, table.id)],
);

export const internshipApplications = pgTable("internship_applications", {
  ...received(),
  first: text().notNull(),
  last: text().notNull(),
  position: text().$type<InternshipApplication["position"]>().notNull(),
  hearAbout: text().$type<NonNullable<InternshipApplication["hearAbout"]>>(),
  resumeFileId: uuid()
    .notNull()
    .references(() => files.id, { onDelete: "cascade" }),
});

export const inboxAnswers = pgTable(
  "inbox_answers",
  {
    id: primaryId(),
    messageId: uuid()
      .notNull()
      .references(() => messages.id, { onDelete: "cascade" }),
    authorId: uuid()
      .notNull()
      .references(() => users.id),
    text: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.messageId)],
);
