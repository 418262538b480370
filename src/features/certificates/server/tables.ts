import { sql } from "drizzle-orm";
import { boolean, check, date, index, integer, jsonb, pgTable, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { candidates } from "~/features/candidates/server/tables";
import type { REVOCATIONS } from "~/features/certificates/labels";
import { enrolments } from "~/features/training/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

/** What it states never changes. A correction revokes it, and issues another. */
export const certificates = pgTable(
  "certificates",
  {
    id: primaryId(),
    /** The end of its page's address. It is not hashed, since the graduate is shown it again. */
    token: text().notNull().unique(),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    enrolmentId: uuid().references(() => enrolments.id, { onDelete: "set null" }),
    name: text().notNull(),
    /** The name on their record when it was last looked at, to tell a new change from an old one. */
    recordName: text().notNull(),
    programme: text().notNull(),
    hours: integer().notNull(),
    skills: jsonb().$type<string[]>().notNull(),
    graduatedOn: date().notNull(),
    /** For the hash of their address in the badge. It also stands for them there. */
    salt: uuid(),
    issuedAt: createdAt(),
    mailedAt: instant(),
    revokedAt: instant(),
    revokedBecause: text().$type<keyof typeof REVOCATIONS>(),
    shared: boolean().notNull().default(true),
    showGrades: boolean().notNull().default(false),
  },
  (table) => [
    index().on(table.candidateId),
    uniqueIndex("one_valid_certificate").on(table.enrolmentId).where(sql`${table.revokedAt} is null`),
  ],
);

export type CertificateRow = typeof certificates.$inferSelect;

export const signingKey = pgTable(
  "signing_key",
  {
    only: boolean().primaryKey().default(true),
    id: uuid().notNull().defaultRandom(),
    /** PKCS #8, sealed with the installation's secret. */
    sealed: text().notNull(),
  },
  (table) => [check("signing_key_has_one_row", sql`${table.only}`)],
);
