import { bigint, boolean, index, integer, jsonb, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { users } from "~/features/accounts/server/tables";
import type { ApplicationForm, FormPage } from "~/features/admissions/form-schemas";
import type { CaseState, Outcome } from "~/features/admissions/labels";
import type { ApplicationAnswers, HeldAnswers } from "~/features/admissions/schemas";
import type { Track } from "~/features/assessments/schemas";
import { attempts } from "~/features/assessments/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { cohorts, programmes } from "~/features/school/server/tables";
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

const formOf = () => ({
  programmeId: personAndProgramme().programmeId,
  track: text().$type<Track>().notNull(),
  pages: jsonb().$type<FormPage[]>().notNull(),
});

/** Never changed once written: an application keeps the version that it answered. */
export const formVersions = pgTable(
  "form_versions",
  {
    id: primaryId(),
    ...formOf(),
    number: integer().notNull(),
    /** As they were worded then. */
    fields: jsonb().$type<ApplicationForm["fields"]>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [unique("one_form_per_number").on(table.programmeId, table.track, table.number)],
);

export const formDrafts = pgTable("form_drafts", formOf(), (table) => [
  primaryKey({ columns: [table.programmeId, table.track] }),
]);

/** An application that somebody has put aside. It has none of their demographic or sensitive answers. */
export const applicationDrafts = pgTable(
  "application_drafts",
  {
    id: primaryId(),
    /** Whoever has the key may write, and only a mailed link reads. */
    keyHash: text().notNull().unique(),
    email: text().notNull(),
    programmeId: personAndProgramme().programmeId,
    track: text().$type<Track>().notNull(),
    typed: jsonb().$type<Record<string, string>>().notNull(),
    /** The ids of stored files, by the names of their inputs. */
    files: jsonb().$type<Record<string, string>>().notNull().default({}),
    savedAt: createdAt(),
    /** Its files stay a day longer, for a form that is sent again. */
    submittedAt: instant(),
  },
  (table) => [index().on(table.email)],
);

export const applications = pgTable(
  "applications",
  {
    id: primaryId(),
    ...personAndProgramme(),
    /** A hash of the sender's key and the address. */
    submissionKey: text().unique(),
    /** Tells a repeat under that key from a correction. Keyed, since it covers the demographic answers. */
    contentDigest: text(),
    /** Null for one from before forms had versions. */
    formId: uuid().references(() => formVersions.id),
    answers: jsonb().$type<ApplicationAnswers>().notNull(),
    /** Waits here only until the application is merged into the record. */
    heldDemographics: jsonb().$type<HeldAnswers>(),
    resumeFileId: uuid().references(() => files.id, { onDelete: "set null" }),
    photoFileId: uuid().references(() => files.id, { onDelete: "set null" }),
    submittedAt: createdAt(),
    /** Null while nothing shows that the record's owner sent it. */
    mergedAt: instant(),
    confirmedAt: instant(),
    /** Sent during the wait after a rejection. It is kept, but not considered. */
    tooEarly: boolean().notNull().default(false),
    remindedAt: instant(),
  },
  (table) => [index().on(table.candidateId)],
);

/** The latest row for a person and programme stands. `reserved` is a place on the cohort's reserve list. */
export const decisions = pgTable(
  "decisions",
  {
    id: primaryId(),
    ...personAndProgramme(),
    position: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
    outcome: text().$type<"admitted" | "rejected" | "held" | "reserved" | "declined">().notNull(),
    cohortId: uuid().references(() => cohorts.id),
    note: text(),
    decidedBy: uuid().references(() => users.id, { onDelete: "set null" }),
    decidedAt: createdAt(),
  },
  (table) => [index().on(table.candidateId)],
);

export type Decision = typeof decisions.$inferSelect;

/** The queue: where each person stands in each programme. Only `copyCases` writes it, from the dated rows. */
export const admissionCases = pgTable(
  "admission_cases",
  {
    id: primaryId(),
    ...personAndProgramme(),
    state: text().$type<CaseState>().notNull(),
    since: instant().notNull(),
    applicationId: uuid().references(() => applications.id),
    attemptId: uuid().references(() => attempts.id),
    cohortId: uuid().references(() => cohorts.id),
    /** On a reserve list, the position of that decision. The lowest gets the next seat. */
    turn: bigint({ mode: "number" }),
  },
  (table) => [
    unique("one_case_per_programme").on(table.candidateId, table.programmeId),
    index().on(table.state, table.since),
  ],
);

/** The school's own wording, in place of the shipped one. */
export const decisionMails = pgTable("decision_mails", {
  outcome: text().$type<Outcome>().primaryKey(),
  subject: text().notNull(),
  message: text().notNull(),
});

/** Apart from the records: waiting is not applying. */
export const waitlist = pgTable(
  "waitlist",
  {
    id: primaryId(),
    first: text().notNull(),
    last: text().notNull(),
    email: text().notNull(),
    language: text(),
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
