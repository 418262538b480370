import { bigint, boolean, index, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { ANNOUNCEMENT_STATES, TextFate } from "~/features/messages/labels";
import type { MessageText } from "~/features/messages/schemas";
import { cohorts } from "~/features/school/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

const person = () =>
  uuid()
    .notNull()
    .references(() => candidates.id);

const wording = () => ({
  subject: text().notNull(),
  text: text().notNull(),
  translations: jsonb().$type<MessageText["translations"]>().notNull(),
});

export const announcements = pgTable(
  "announcements",
  {
    id: primaryId(),
    authorId: uuid()
      .notNull()
      .references(() => users.id),
    ...wording(),
    // Whom it is for: one of these three. A view is kept as its query and name, since it may change or go.
    candidateId: uuid().references(() => candidates.id),
    cohortId: uuid().references(() => cohorts.id, { onDelete: "set null" }),
    query: text(),
    /** The name of the cohort or view. */
    audience: text().notNull(),
    isNews: boolean().notNull(),
    byText: boolean().notNull(),
    state: text().$type<keyof typeof ANNOUNCEMENT_STATES>().notNull(),
    canceledBecause: text(),
    /** Makes a repeat the same row. */
    fingerprint: text().notNull(),
    sendAt: instant().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.sendAt), index().on(table.candidateId), index().on(table.fingerprint)],
);

export type AnnouncementRow = typeof announcements.$inferSelect;

/** One for each reader. It is written, with its mail, in one transaction, and so once. */
export const announcementCopies = pgTable(
  "announcement_copies",
  {
    /** Also that of its mail and its text. */
    id: primaryId(),
    announcementId: uuid()
      .notNull()
      .references(() => announcements.id, { onDelete: "cascade" }),
    candidateId: person(),
    state: text().$type<"waiting" | "mailed" | "unsubscribed">().notNull().default("waiting"),
    /** As it was filled in. Null until it is written. */
    subject: text(),
    text: text(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.announcementId, table.state), index().on(table.candidateId)],
);

export const messageTemplates = pgTable("message_templates", {
  id: primaryId(),
  name: text().notNull().unique(),
  ...wording(),
});

/** Somebody with a row gets no news. */
export const unsubscribes = pgTable(
  "unsubscribes",
  { id: primaryId(), candidateId: person(), own: boolean().notNull(), at: createdAt() },
  (table) => [index().on(table.candidateId)],
);

/** Only ever added to. Consent is for one number. */
export const textConsents = pgTable(
  "text_consents",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    /** Null for a STOP or START from a number that is on no record. */
    candidateId: uuid().references(() => candidates.id),
    number: text().notNull(),
    granted: boolean().notNull(),
    via: text().$type<"own" | "staff" | "text">().notNull(),
    note: text(),
    at: createdAt(),
  },
  (table) => [index().on(table.candidateId), index().on(table.number)],
);

export const textMessages = pgTable(
  "text_messages",
  {
    id: primaryId(),
    candidateId: person(),
    number: text().notNull(),
    body: text().notNull(),
    fate: text().$type<TextFate>().notNull(),
    /** Twilio's id of one that was received, which may be sent to us twice. */
    sid: text(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.candidateId), index().on(table.number), index().on(table.sid)],
);
