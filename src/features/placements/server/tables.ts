import { sql } from "drizzle-orm";
import {
  type AnyPgColumn,
  bigint,
  boolean,
  date,
  doublePrecision,
  index,
  integer,
  pgTable,
  text,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import { organizations, users } from "~/features/accounts/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { Side } from "~/features/interviews/labels";
import type { EMPLOYMENT_TYPES, FOLLOW_UP_ANSWERS, PLACEMENT_SOURCES } from "~/features/placements/labels";
import { cohorts } from "~/features/school/server/tables";
import { requirements } from "~/features/talent/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";
import { files } from "~/platform/server/tables";

export const jobColumns = () => ({
  candidateId: uuid()
    .notNull()
    .references(() => candidates.id),
  role: text().notNull(),
  employmentType: text().$type<keyof typeof EMPLOYMENT_TYPES>().notNull(),
  /** For pay by the hour it is worked out, so that reports read one figure. */
  yearlyPayCents: bigint({ mode: "number" }),
  hourlyPayCents: integer(),
  weeklyHours: doublePrecision(),
  startsOn: date().notNull(),
});

export const offers = pgTable(
  "offers",
  {
    id: primaryId(),
    ...jobColumns(),
    organizationId: uuid()
      .notNull()
      .references(() => organizations.id),
    requirementId: uuid().references(() => requirements.id, { onDelete: "set null" }),
    note: text(),
    madeById: uuid().references(() => users.id, { onDelete: "set null" }),
    madeAt: createdAt(),
    /** The last day to answer, in the school's zone. */
    expiresOn: date(),
    acceptedAt: instant(),
    /** An offer can end after it was accepted, too. */
    ending: text().$type<"declined" | "withdrawn">(),
    endedAt: instant(),
    endedBy: text().$type<Side>(),
    endReason: text(),
    /** When the person's stage stopped resting on it, because it came to nothing or its job ended. */
    lapsedAt: instant(),
  },
  (table) => [index().on(table.candidateId), index().on(table.organizationId), index().on(table.requirementId)],
);

/** A job, whether it came from an offer made here or was reported later. */
export const placements = pgTable(
  "placements",
  {
    id: primaryId(),
    ...jobColumns(),
    offerId: uuid()
      .unique()
      .references(() => offers.id),
    employerName: text(),
    inField: boolean().notNull(),
    source: text().$type<keyof typeof PLACEMENT_SOURCES>().notNull().default("offer"),
    evidence: text(),
    recordedAt: createdAt(),
    ending: text().$type<"ended" | "never_started">(),
    endedOn: date(),
    endReason: text(),
  },
  (table) => [
    index().on(table.candidateId),
    index("jobs_by_reported_employer").on(sql`search_text(${table.employerName})`).where(sql`${table.offerId} is null`),
    uniqueIndex("one_standing_hire")
      .on(table.candidateId)
      .where(sql`${table.offerId} is not null and ${table.ending} is null`),
  ],
);

/** A graduate's word on their work, some days after graduating. The row is there once it was asked for or given. */
export const followUps = pgTable(
  "follow_ups",
  {
    id: primaryId(),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    cohortId: uuid()
      .notNull()
      .references(() => cohorts.id, { onDelete: "cascade" }),
    day: integer().notNull(),
    sentAt: instant(),
    answer: text().$type<keyof typeof FOLLOW_UP_ANSWERS>(),
    answeredAt: instant(),
    source: text().$type<keyof typeof PLACEMENT_SOURCES>(),
  },
  (table) => [uniqueIndex("one_follow_up_per_day").on(table.candidateId, table.cohortId, table.day)],
);

/** What a company sent a candidate, or a signed copy that came back. Rows are added, never changed. */
export const documents = pgTable(
  "documents",
  {
    id: primaryId(),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    organizationId: uuid()
      .notNull()
      .references(() => organizations.id),
    fileId: uuid()
      .notNull()
      .references(() => files.id, { onDelete: "cascade" }),
    /** Set on a signed copy. */
    originalId: uuid().references((): AnyPgColumn => documents.id, { onDelete: "cascade" }),
    note: text(),
    needsSignature: boolean().notNull().default(false),
    submissionKey: uuid(),
    sentAt: createdAt(),
  },
  (table) => [
    index().on(table.candidateId),
    index().on(table.organizationId),
    index().on(table.originalId),
    index().on(table.fileId),
  ],
);
