import {
  bigint,
  boolean,
  date,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import { personColumn } from "~/features/candidates/server/tables";
import { helpGiven } from "~/features/coaching/server/tables";
import { tasks } from "~/features/desk/server/tables";
import type { EXCLUSIONS } from "~/features/funders/labels";
import type { Frozen, FunderFilters } from "~/features/funders/report-schemas";
import type { Targets } from "~/features/funders/schemas";
import { entries } from "~/features/payments/server/tables";
import { placements } from "~/features/placements/server/tables";
import { programmes } from "~/features/school/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";
import { files } from "~/platform/server/tables";

const programmeId = () =>
  uuid()
    .notNull()
    .references(() => programmes.id);

export const funders = pgTable("funders", {
  id: primaryId(),
  name: text().notNull().unique(),
  /** The secret in the address of its reports, which name nobody. */
  token: text().unique(),
});

export const fundingGrants = pgTable("funding_grants", {
  id: primaryId(),
  funderId: uuid()
    .notNull()
    .references(() => funders.id),
  name: text().notNull().unique(),
  startsOn: date().notNull(),
  endsOn: date().notNull(),
  reportDueOn: date(),
  targets: jsonb().$type<Targets>().notNull(),
});

/** With neither an entry nor help it is the enrollment, named by its programme so that it follows a move. */
export const grantCharges = pgTable(
  "grant_charges",
  {
    grantId: uuid()
      .notNull()
      .references(() => fundingGrants.id, { onDelete: "cascade" }),
    candidateId: personColumn(),
    programmeId: programmeId(),
    entryId: bigint({ mode: "number" }).references(() => entries.id),
    helpId: uuid().references(() => helpGiven.id, { onDelete: "cascade" }),
    chargedAt: createdAt(),
  },
  (table) => [
    unique("charged_once")
      .on(table.candidateId, table.programmeId, table.grantId, table.entryId, table.helpId)
      .nullsNotDistinct(),
    index().on(table.grantId),
    index().on(table.helpId),
  ],
);

export const exclusions = pgTable(
  "report_exclusions",
  {
    candidateId: personColumn(),
    programmeId: programmeId(),
    reason: text().$type<keyof typeof EXCLUSIONS>(),
    at: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.candidateId, table.programmeId] })],
);

/** A job on record for the same quarter outweighs it. */
export const quartersWithoutWork = pgTable(
  "quarters_without_work",
  { candidateId: personColumn(), quarter: date().notNull(), at: createdAt() },
  (table) => [primaryKey({ columns: [table.candidateId, table.quarter] })],
);

/** About a quarter, or about the proof of a job. */
export const workQuestions = pgTable(
  "work_questions",
  {
    id: primaryId(),
    candidateId: personColumn(),
    quarter: date(),
    placementId: uuid().references(() => placements.id, { onDelete: "cascade" }),
    by: text().$type<"mail" | "text">().notNull().default("mail"),
    sends: integer().notNull().default(0),
    /** When it is next sent, or given to a coach. */
    dueAt: instant(),
    answeredAt: instant(),
    raisedAt: instant(),
    taskId: uuid().references(() => tasks.id, { onDelete: "set null" }),
    /** They would rather not prove it, and are left alone. */
    refused: boolean().notNull().default(false),
  },
  (table) => [
    unique("asked_once").on(table.candidateId, table.quarter, table.placementId).nullsNotDistinct(),
    index().on(table.placementId),
    index().on(table.dueAt),
    index().on(table.taskId),
  ],
);

/** A pay stub, or the word of an employer whom the person let us ask. */
export const jobProofs = pgTable(
  "job_proofs",
  {
    id: primaryId(),
    candidateId: personColumn(),
    /** The row outlives its job, so that its file stays out of the record's loose ones. */
    placementId: uuid().references(() => placements.id, { onDelete: "set null" }),
    fileId: uuid().references(() => files.id, { onDelete: "set null" }),
    employerEmail: text(),
    verdict: text().$type<"confirmed" | "denied">(),
    signedBy: text(),
    /** The job as the employer saw it. */
    jobShown: text(),
    givenAt: createdAt(),
    acceptedAt: instant(),
    declinedAt: instant(),
  },
  (table) => [index().on(table.candidateId), index().on(table.placementId), index().on(table.fileId)],
);

const fileId = () =>
  uuid()
    .notNull()
    .references(() => files.id);

export const sentReports = pgTable("sent_reports", {
  id: primaryId(),
  grantId: uuid().references(() => fundingGrants.id),
  filters: jsonb().$type<FunderFilters>().notNull(),
  frozen: jsonb().$type<Frozen>().notNull(),
  pdfFileId: fileId(),
  xlsxFileId: fileId(),
  sentAt: createdAt(),
  withdrawnAt: instant(),
});
