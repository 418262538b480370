import { sql } from "drizzle-orm";
import { bigint, boolean, check, index, integer, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Permission } from "~/platform/permissions";
import { createdAt, instant, primaryId } from "./database/columns";
import type { LINK_ENDINGS } from "./labels";

/** Whom a row is about, so that it can be erased by person. Platform tables know no feature, hence no foreign keys. */
export interface Subject {
  candidateId?: string | null | undefined;
  userId?: string | null | undefined;
}

const subject = { candidateId: uuid(), userId: uuid() };

export const installation = pgTable(
  "installation",
  {
    only: boolean().primaryKey().default(true),
    secretFingerprint: text().notNull(),
    demo: boolean().notNull().default(false),
    createdAt: createdAt(),
  },
  (table) => [check("installation_has_one_row", sql`${table.only}`)],
);

export const settings = pgTable("settings", { name: text().primaryKey(), value: jsonb().notNull() });

export const auditLog = pgTable(
  "audit_log",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    at: createdAt(),
    action: text().notNull(),
    actorId: uuid(),
    organizationId: uuid(),
    ...subject,
    targetId: uuid(),
  },
  (table) => [
    index().on(table.candidateId),
    index().on(table.at, table.id),
    index().on(table.action, table.at),
    index().on(table.actorId, table.at),
    index().on(table.userId).where(sql`${table.userId} is not null`),
  ],
);

export const files = pgTable(
  "files",
  {
    /** Also the storage key. */
    id: uuid().primaryKey(),
    name: text().notNull(),
    contentType: text().notNull(),
    size: bigint({ mode: "number" }).notNull(),
    ...subject,
    createdAt: createdAt(),
  },
  (table) => [index().on(table.candidateId), index().on(table.userId).where(sql`${table.userId} is not null`)],
);

export const mail = pgTable(
  "mail",
  {
    id: primaryId(),
    position: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
    recipient: text().notNull(),
    subject: text().notNull(),
    text: text().notNull(),
    html: text().notNull(),
    ics: text(),
    replyTo: text(),
    /** For the header that lets a mail program unsubscribe in one click. */
    unsubscribeUrl: text(),
    status: text().$type<"queued" | "sent" | "refused" | "local">().notNull(),
    ...subject,
    /** The address of somebody whom the mail quotes and who may have no record. */
    quotes: text(),
    /** Staff with this permission see its subject in the timeline of the person that it went to. */
    topic: text().$type<Permission>(),
    /** The row is deleted, address and all, once the mail has left. */
    traceless: boolean().notNull().default(false),
    createdAt: createdAt(),
    sentAt: instant(),
  },
  (table) => [
    index().on(table.recipient),
    index().on(table.candidateId),
    index().on(table.userId).where(sql`${table.userId} is not null`),
    index().on(table.quotes).where(sql`${table.quotes} is not null`),
    index("mail_unsent").on(table.status, table.position).where(sql`${table.status} <> 'sent'`),
  ],
);

export const links = pgTable(
  "links",
  {
    tokenHash: text().primaryKey(),
    purpose: text().notNull(),
    targetId: uuid(),
    ...subject,
    createdAt: createdAt(),
    expiresAt: instant().notNull(),
    usedAt: instant(),
    /** Set with `usedAt`, where it was never used. */
    endedBecause: text().$type<keyof typeof LINK_ENDINGS>(),
  },
  (table) => [index().on(table.candidateId), index().on(table.userId)],
);

export const rateLimits = pgTable("rate_limits", {
  /** A keyed hash: neither a network address nor a mail address can be read back from it. */
  key: text().primaryKey(),
  hits: integer().notNull(),
  resetsAt: instant().notNull(),
});

export const jobWorkers = pgTable("job_workers", { id: text().primaryKey(), seenAt: createdAt() });

/** A text that the school wrote, in another language. It is found by its words, so rewording the first asks for a new one. */
export const textVersions = pgTable(
  "text_versions",
  { language: text().notNull(), sourceHash: text().notNull(), source: text().notNull(), text: text().notNull() },
  (table) => [primaryKey({ columns: [table.language, table.sourceHash] })],
);

/** The school's own words for a sentence of an automatic mail, by its English. */
export const mailWordings = pgTable(
  "mail_wordings",
  { language: text().notNull(), source: text().notNull(), text: text().notNull() },
  (table) => [primaryKey({ columns: [table.language, table.source] })],
);

/** When a listed row, or a part of it, changed. Triggers only add to it, so that no write waits for another. */
export const rowChanges = pgTable("row_changes", { id: uuid().notNull(), at: instant().notNull() }, (table) => [
  index().on(table.at),
]);
