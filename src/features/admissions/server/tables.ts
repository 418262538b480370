import { sql } from "drizzle-orm";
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
import { users } from "~/features/accounts/server/tables";
import type { ApplicationForm, FormPage } from "~/features/admissions/form-schemas";
import type { CaseState, Outcome } from "~/features/admissions/labels";
import type { ApplicationAnswers, HeldAnswers } from "~/features/admissions/schemas";
import type { Plan } from "~/features/admissions/steps/plan-schemas";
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
    /** The program had rules of eligibility when it came. */
    judged: boolean().notNull().default(false),
  },
  (table) => [index().on(table.candidateId)],
);

export type Application = typeof applications.$inferSelect;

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
    /** The step that they are in, or the offer of a seat. Null where a program has only its form and assessment. */
    stepId: text(),
    waitingOn: text().$type<"applicant" | "school" | "meeting">(),
    meetingAt: instant(),
    /** When an earlier try ended. What was done before does not count. */
    triedFrom: instant(),
  },
  (table) => [
    unique("one_case_per_programme").on(table.candidateId, table.programmeId),
    index().on(table.state, table.since),
    index("cases_in_a_step").on(table.programmeId, table.stepId).where(sql`${table.stepId} is not null`),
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

/** A program without one has its form and any assessment. */
export const admissionPlans = pgTable("admission_plans", {
  programmeId: uuid()
    .primaryKey()
    .references(() => programmes.id, { onDelete: "cascade" }),
  plan: jsonb().$type<Plan>().notNull(),
});

const inStep = () => ({ id: primaryId(), ...personAndProgramme(), stepId: text().notNull() });

const staffMember = () => uuid().references(() => users.id, { onDelete: "set null" });

/** Somebody's way through one step. Once passed, it stays so whatever the step later asks. */
export const stepVisits = pgTable(
  "step_visits",
  {
    ...inStep(),
    kind: text().$type<Plan["steps"][number]["kind"]>().notNull(),
    /** As it was called then. */
    title: text().notNull(),
    reachedAt: createdAt(),
    passedAt: instant(),
    /** `predated`: they were past its place when it was added. */
    how: text().$type<"done" | "skipped" | "predated">(),
    skippedBy: staffMember(),
    reason: text(),
  },
  (table) => [index().on(table.candidateId)],
);

export const stepDocuments = pgTable(
  "step_documents",
  {
    ...inStep(),
    itemId: text().notNull(),
    label: text().notNull(),
    fileId: uuid().references(() => files.id, { onDelete: "set null" }),
    position: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
    state: text().$type<"sent" | "accepted" | "returned">().notNull().default("sent"),
    /** Why it was returned. The applicant reads this. */
    reason: text(),
    sentAt: createdAt(),
    checkedBy: staffMember(),
    checkedAt: instant(),
  },
  (table) => [index().on(table.candidateId)],
);

export const stepReviews = pgTable(
  "step_reviews",
  {
    ...inStep(),
    position: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
    reviewerId: staffMember(),
    assignedAt: createdAt(),
    /** The row stays, so that the turn does not come straight back to them. */
    withdrawnAt: instant(),
    scoredAt: instant(),
    /** Under the names that the criteria had then. */
    scores: jsonb().$type<{ name: string; score: number }[]>(),
    comment: text(),
  },
  (table) => [index().on(table.candidateId), index().on(table.reviewerId, table.position)],
);

/** The mails that have said whose turn it is, so that none goes twice. */
export const stepNudges = pgTable(
  "step_nudges",
  { ...personAndProgramme(), stepId: text().notNull(), dueAt: instant().notNull() },
  (table) => [primaryKey({ columns: [table.candidateId, table.programmeId, table.stepId, table.dueAt] })],
);

/** A rule that an application did not meet, in the words that the rule had then. */
export const findings = pgTable(
  "eligibility_findings",
  {
    id: primaryId(),
    applicationId: uuid()
      .notNull()
      .references(() => applications.id, { onDelete: "cascade" }),
    ruleId: text().notNull(),
    name: text().notNull(),
    explanation: text(),
    /** `unknown`: the answer was missing, or could not be read. `changed`: an earlier one had been stopped. */
    effect: text().$type<"flag" | "stop" | "unknown" | "changed">().notNull(),
    overruledAt: instant(),
    overruledBy: staffMember(),
    reason: text(),
  },
  (table) => [index().on(table.applicationId)],
);

/** A seat that has to be accepted. It is held meanwhile, and the offer follows a move to another cohort. */
export const seatOffers = pgTable(
  "seat_offers",
  {
    id: primaryId(),
    ...personAndProgramme(),
    madeAt: createdAt(),
    lastDay: date(),
    remindedAt: instant(),
    acceptedAt: instant(),
    /** Who recorded an acceptance that was given in another way. */
    recordedBy: staffMember(),
    signedName: text(),
    signedText: text(),
    fileId: uuid().references(() => files.id, { onDelete: "set null" }),
    /** The admission ended, for whatever reason. */
    endedAt: instant(),
    lapsed: boolean().notNull().default(false),
  },
  (table) => [index().on(table.candidateId)],
);

/** How many forms have got as far as a page. The one after the last stands for being sent. */
export const formPageCounts = pgTable(
  "form_page_counts",
  {
    formId: uuid()
      .notNull()
      .references(() => formVersions.id, { onDelete: "cascade" }),
    page: integer().notNull(),
    count: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.formId, table.page] })],
);
