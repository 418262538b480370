import { index, jsonb, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import type { ApplicationAnswers } from "~/features/admissions/schemas";
import type { DemographicAnswers } from "~/features/candidates/schemas";
import { candidates } from "~/features/candidates/server/tables";
import { cohorts, programmes } from "~/features/training/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";
import { files } from "~/platform/server/tables";

const personAndProgramme = () => ({
  candidateId: uuid()
    .notNull()
    .references(() => candidates.id),
  programmeId: uuid()
    .notNull()
    .references(() => programmes.id),
});

export const applications = pgTable(
  "applications",
  {
    id: primaryId(),
    ...personAndProgramme(),
    /** A hash of the sender's key and the address. */
    submissionKey: text().unique(),
    answers: jsonb().$type<ApplicationAnswers>().notNull(),
    /** Waits here only until the application is merged into the record. */
    heldDemographics: jsonb().$type<DemographicAnswers>(),
    resumeFileId: uuid().references(() => files.id, { onDelete: "set null" }),
    photoFileId: uuid().references(() => files.id, { onDelete: "set null" }),
    submittedAt: createdAt(),
    /** Null while nothing shows that the record's owner sent it. */
    mergedAt: instant(),
    confirmedAt: instant(),
  },
  (table) => [index().on(table.candidateId)],
);

/** The latest row for a person and programme stands. `reserved` is a place on the cohort's reserve list. */
export const decisions = pgTable(
  "decisions",
  {
    id: primaryId(),
    ...personAndProgramme(),
    outcome: text().$type<"admitted" | "rejected" | "held" | "reserved" | "declined">().notNull(),
    cohortId: uuid().references(() => cohorts.id),
    note: text(),
    decidedBy: uuid().references(() => users.id, { onDelete: "set null" }),
    decidedAt: createdAt(),
  },
  (table) => [index().on(table.candidateId)],
);

/** Apart from the records: waiting is not applying. */
export const waitlist = pgTable(
  "waitlist",
  {
    id: primaryId(),
    first: text().notNull(),
    last: text().notNull(),
    email: text().notNull(),
    programmeId: personAndProgramme().programmeId,
    createdAt: createdAt(),
    handledAt: instant(),
    mailedAt: instant(),
  },
  (table) => [
    unique("one_wait_per_programme").on(table.email, table.programmeId),
    index().on(table.createdAt, table.id),
  ],
);
