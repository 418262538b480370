import { sql } from "drizzle-orm";
import { date, index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { candidates } from "~/features/candidates/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";
import { files } from "~/platform/server/tables";

/** Earned elsewhere, such as CompTIA A+. */
export const outsideCredentials = pgTable(
  "outside_credentials",
  {
    id: primaryId(),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    name: text().notNull(),
    issuer: text(),
    earnedOn: date().notNull(),
    /** The last day on which it holds. */
    expiresOn: date(),
    /** What staff say that it proves. Without any, the words of its name say. */
    skills: text().array().notNull().default([]),
    skillWords: text().array().notNull().generatedAlwaysAs(sql`skill_words(array[name] || skills)`),
    proofUrl: text(),
    fileId: uuid().references(() => files.id, { onDelete: "set null" }),
    addedAt: createdAt(),
    confirmedAt: instant(),
    declinedBecause: text(),
  },
  (table) => [
    index().on(table.candidateId),
    index().on(table.fileId),
    index("credentials_by_skill").using("gin", table.skillWords),
  ],
);
