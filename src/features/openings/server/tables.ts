import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  date,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import { organizations, users } from "~/features/accounts/server/tables";
import { personColumn } from "~/features/candidates/server/tables";
import type { ApplicationEnding, CLAIM_STATES, LEAD_STEPS } from "~/features/openings/labels";
import type { EMPLOYMENT_TYPES } from "~/features/placements/labels";
import { jobColumns, placements } from "~/features/placements/server/tables";
import { programmes } from "~/features/school/server/tables";
import type { Workplace } from "~/features/talent/labels";
import { requirements } from "~/features/talent/server/tables";
import type { Place } from "~/platform/places";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

/** A job on the students' board. */
export const postings = pgTable(
  "postings",
  {
    id: primaryId(),
    organizationId: uuid().references(() => organizations.id),
    /** For a job elsewhere, at a company that is no partner. */
    companyName: text(),
    url: text(),
    requirementId: uuid().references(() => requirements.id, { onDelete: "set null" }),
    title: text().notNull(),
    description: text().notNull(),
    employmentType: text().$type<keyof typeof EMPLOYMENT_TYPES>().notNull(),
    payPer: text().$type<"hour" | "year">().notNull(),
    payFrom: doublePrecision(),
    payTo: doublePrecision(),
    closesOn: date().notNull(),
    // These follow its requirement, if it has one.
    programmeId: uuid().references(() => programmes.id, { onDelete: "set null" }),
    location: text().notNull(),
    place: jsonb().$type<Place>(),
    workplace: text().$type<Workplace>().notNull(),
    timeline: text().notNull(),
    skills: text().array().notNull(),
    held: boolean().notNull(),
    revision: integer().notNull().default(0),
    postedById: uuid().references(() => users.id, { onDelete: "set null" }),
    postedAt: createdAt(),
    closedAt: instant(),
    closedBecause: text(),
  },
  (table) => [
    index().on(table.organizationId),
    uniqueIndex("one_posting_per_requirement").on(table.requirementId).where(sql`${table.closedAt} is null`),
    check(
      "postings_name_a_company",
      sql`${table.organizationId} is not null or (${table.companyName} is not null and ${table.url} is not null)`,
    ),
  ],
);

export type PostingRow = typeof postings.$inferSelect;

export const jobApplications = pgTable(
  "job_applications",
  {
    id: primaryId(),
    postingId: uuid()
      .notNull()
      .references(() => postings.id),
    candidateId: personColumn(),
    organizationId: uuid()
      .notNull()
      .references(() => organizations.id),
    /** As they read it. A later one may not be approved. */
    title: text().notNull(),
    note: text(),
    appliedAt: createdAt(),
    /** When staff noted that a company without a login wants to talk. */
    invitedAt: instant(),
    /** From then on it no longer shows them to the company. */
    endedAt: instant(),
    ending: text().$type<ApplicationEnding>(),
    answer: text(),
  },
  (table) => [
    uniqueIndex("one_live_application").on(table.postingId, table.candidateId).where(sql`${table.endedAt} is null`),
    index().on(table.postingId),
    index().on(table.candidateId),
    index("live_job_applications").on(table.organizationId, table.candidateId).where(sql`${table.endedAt} is null`),
  ],
);

export type JobApplicationRow = typeof jobApplications.$inferSelect;

/** A job that a student went after by themselves. */
export const leads = pgTable(
  "leads",
  {
    id: primaryId(),
    candidateId: personColumn(),
    postingId: uuid().references(() => postings.id),
    company: text().notNull(),
    role: text(),
    step: text().$type<keyof typeof LEAD_STEPS>().notNull(),
    appliedOn: date(),
    interviewsOn: date().array().notNull(),
    notedAt: createdAt(),
  },
  (table) => [index().on(table.candidateId)],
);

/** "I got the job". It is in no figure until staff have made it a placement. */
export const jobClaims = pgTable(
  "job_claims",
  {
    id: primaryId(),
    ...jobColumns(),
    employerName: text().notNull(),
    inField: boolean().notNull(),
    claimedAt: createdAt(),
    revision: integer().notNull().default(0),
    /** Deleting the placement as a mistake deletes this too. */
    placementId: uuid().references(() => placements.id, { onDelete: "cascade", onUpdate: "cascade" }),
    state: text().$type<keyof typeof CLAIM_STATES>().notNull().default("waiting"),
    dismissedBecause: text(),
  },
  (table) => [index().on(table.candidateId), index().on(table.placementId)],
);

export const shortlists = pgTable("shortlists", {
  id: primaryId(),
  organizationId: uuid()
    .notNull()
    .references(() => organizations.id),
  email: text(),
  message: text(),
  sentById: uuid().references(() => users.id, { onDelete: "set null" }),
  sentAt: createdAt(),
  /** Taking it back sets this to now. */
  expiresAt: instant().notNull(),
  openedAt: instant(),
});

export const shortlistPlaces = pgTable(
  "shortlist_places",
  {
    shortlistId: uuid()
      .notNull()
      .references(() => shortlists.id, { onDelete: "cascade" }),
    candidateId: personColumn(),
    position: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.shortlistId, table.candidateId] }), index().on(table.candidateId)],
);
