import { sql } from "drizzle-orm";
import { boolean, check, date, index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { organizations, users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { NoteAudience } from "~/features/desk/labels";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";
import { files } from "~/platform/server/tables";

const subject = () => ({
  candidateId: uuid().references(() => candidates.id),
  organizationId: uuid().references(() => organizations.id),
});

/** Words, a file or both, about a person or a partner. The file is read by those who read the words. */
export const notes = pgTable(
  "notes",
  {
    id: primaryId(),
    ...subject(),
    authorId: uuid()
      .notNull()
      .references(() => users.id),
    text: text().notNull(),
    visibility: text().$type<NoteAudience>().notNull(),
    fileId: uuid().references(() => files.id, { onDelete: "set null" }),
    mentionIds: uuid().array().notNull().default([]),
    createdAt: createdAt(),
    editedAt: instant(),
  },
  (table) => [
    index().on(table.candidateId, table.createdAt),
    index().on(table.organizationId).where(sql`${table.organizationId} is not null`),
    index().on(table.fileId).where(sql`${table.fileId} is not null`),
    index("notes_with_mentions").on(table.createdAt).where(sql`${table.mentionIds} <> '{}'`),
    check("notes_have_one_subject", sql`num_nonnulls(${table.candidateId}, ${table.organizationId}) = 1`),
  ],
);

export const tasks = pgTable(
  "tasks",
  {
    id: primaryId(),
    ...subject(),
    title: text().notNull(),
    dueOn: date().notNull(),
    assigneeId: uuid()
      .notNull()
      .references(() => users.id),
    createdById: uuid()
      .notNull()
      .references(() => users.id),
    createdAt: createdAt(),
    doneAt: instant(),
    /** Only a coach or its assignee can change it, and only a coach can be given it. */
    forCoaches: boolean().notNull().default(false),
  },
  (table) => [
    index().on(table.assigneeId, table.dueOn),
    index().on(table.candidateId),
    index().on(table.organizationId).where(sql`${table.organizationId} is not null`),
    check("tasks_have_at_most_one_subject", sql`num_nonnulls(${table.candidateId}, ${table.organizationId}) <= 1`),
  ],
);

/** How a member of staff likes to work. Without a row they have the defaults. */
export const desks = pgTable("desks", {
  userId: uuid()
    .primaryKey()
    .references(() => users.id, { onDelete: "cascade" }),
  dailyMail: boolean().notNull().default(true),
  lastMailedOn: date(),
  columns: text(),
});
