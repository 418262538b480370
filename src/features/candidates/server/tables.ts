import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import {
  bigint,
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
  uuid,
} from "drizzle-orm/pg-core";
import { organizations, users } from "~/features/accounts/server/tables";
import type { RELOCATE } from "~/features/candidates/background-labels";
import type { ConsentReason, ConsentWay } from "~/features/candidates/consent-rules";
import type { Audience } from "~/features/candidates/labels";
import type { Project } from "~/features/candidates/schemas";
import type { Stage, StageEvent } from "~/features/candidates/stages";
import { cohorts, fields, programmes } from "~/features/school/server/tables";
import type { Place } from "~/platform/places";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";
import { files } from "~/platform/server/tables";

const squeezed = (column: "first" | "last"): SQL => sql.raw(`replace(search_text(${column}), ' ', '')`);

export const candidates = pgTable(
  "candidates",
  {
    id: primaryId(),
    /** Null once erased. The emptied row stays, for the anonymous events and books that point at it. */
    email: text().unique(),
    emailConfirmedAt: instant(),
    /** Their id in another of the school's systems. */
    externalId: text().unique(),
    /** The browser that made the record, which may change it until the address is confirmed. */
    browserHash: text(),
    userId: uuid()
      .unique()
      .references(() => users.id, { onDelete: "set null" }),
    first: text().notNull(),
    last: text().notNull(),
    /** That of their mail and their pages. Without one, the school's default. */
    language: text(),
    phone: text(),
    headline: text(),
    desiredRole: text(),
    location: text(),
    place: jsonb().$type<Place>(),
    relocate: text().$type<keyof typeof RELOCATE>(),
    skills: text().array().notNull().default([]),
    projects: jsonb().$type<Project[]>().notNull().default([]),
    source: text(),
    resumeFileId: uuid().references(() => files.id, { onDelete: "set null" }),
    photoFileId: uuid().references(() => files.id, { onDelete: "set null" }),
    videoFileId: uuid().references(() => files.id, { onDelete: "set null" }),
    presentationFileId: uuid().references(() => files.id, { onDelete: "set null" }),
    /** When they went on from the students' welcome page. */
    welcomedAt: instant(),
    /** Staff have changed the address or merged the record, so its download may not be the person's own. */
    answersSealed: boolean().notNull().default(false),
    universityId: uuid().references(() => organizations.id),
    /** The member of staff who looks after them. */
    ownerId: uuid().references(() => users.id, { onDelete: "set null" }),
    /** The current one. A person's dated rows may name others. */
    programmeId: uuid()
      .notNull()
      .references(() => programmes.id),
    // Copies of what the dated rows give, kept here so that lists filter and sort on one table.
    /** Listed for employers: the API's role CAS. False is PT. */
    available: boolean().notNull().default(false),
    stage: text().$type<Stage>().notNull().default("new"),
    overallGrade: doublePrecision(),
    sharedWithEmployers: boolean().notNull().default(false),
    sharedWithUniversity: boolean().notNull().default(false),

    sortName: text().notNull().generatedAlwaysAs(sql`search_text(last || ' ' || first)`),
    /** Three words: the first name, the last name and the address, each without its own spaces. */
    searchText: text()
      .notNull()
      .generatedAlwaysAs(
        sql`replace(search_text(first), ' ', '') || ' ' || replace(search_text(last), ' ', '') || ' ' || search_text(coalesce(email, ''))`,
      ),
    skillWords: text().array().notNull().generatedAlwaysAs(sql`skill_words(skills)`),
    // What likely duplicates share: names with first and last swapped, and numbers with or without their country code.
    nameSign: text().generatedAlwaysAs(
      sql`nullif(least(${squeezed("first")}, ${squeezed("last")}) || ' ' || greatest(${squeezed("first")}, ${squeezed("last")}), ' ')`,
    ),
    phoneSign: text().generatedAlwaysAs(sql`nullif(right(regexp_replace(phone, '[^0-9]', '', 'g'), 9), '')`),
    createdAt: createdAt(),
    erasedAt: instant(),
  },
  (table) => [
    check("candidates_email_is_lower_case", sql`${table.email} = lower(${table.email})`),
    check("only_the_erased_lack_an_address", sql`(${table.email} is null) = (${table.erasedAt} is not null)`),
    index().on(table.sortName, table.id),
    index().on(table.overallGrade.desc().nullsLast(), table.id),
    index().on(table.createdAt, table.id),
    // With these, counting reads no row of the table.
    index("candidates_on_record").on(table.programmeId, table.available).where(sql`${table.erasedAt} is null`),
    index("candidates_by_stage").on(table.stage).where(sql`${table.erasedAt} is null`),
    index("candidates_by_name_sign").on(table.nameSign, table.createdAt).where(sql`${table.erasedAt} is null`),
    index("candidates_by_phone_sign").on(table.phoneSign).where(sql`${table.erasedAt} is null`),
    index("candidates_shown_to_employers")
      .on(table.programmeId)
      .where(
        sql`${table.erasedAt} is null and ${table.available} and ${table.sharedWithEmployers} and ${table.emailConfirmedAt} is not null`,
      ),
    index().on(table.place),
    index().on(table.universityId),
    index().on(table.ownerId).where(sql`${table.ownerId} is not null`),
    index("candidates_by_text").using("gin", table.searchText.op("gin_trgm_ops")),
    index("candidates_by_skill").using("gin", table.skillWords),
  ],
);

/** For a row that is about one person. */
export const personColumn = () =>
  uuid()
    .notNull()
    .references(() => candidates.id);

export const education = pgTable(
  "education",
  {
    candidateId: personColumn(),
    position: integer().notNull(),
    institution: text().notNull(),
    // A spreadsheet may know no more than the name.
    degreeLevel: text(),
    degree: text(),
    start: date(),
    end: date(),
  },
  (table) => [primaryKey({ columns: [table.candidateId, table.position] }), index().on(table.institution)],
);

export const experience = pgTable(
  "experience",
  {
    candidateId: personColumn(),
    position: integer().notNull(),
    title: text().notNull(),
    company: text().notNull(),
    accomplishments: text().array().notNull(),
    start: date().notNull(),
    end: date(),
  },
  (table) => [primaryKey({ columns: [table.candidateId, table.position] })],
);

/** Apart from the record, so that no query for employers or universities can select it by accident. */
export const demographics = pgTable(
  "demographics",
  {
    candidateId: personColumn().primaryKey(),
    ethnicity: text().notNull(),
    gender: text().notNull(),
    veteran: text().notNull(),
    disabilities: text().notNull(),
  },
  (table) => [index().on(table.ethnicity, table.gender, table.veteran)],
);

/** To the school's own fields: a row for each choice that was made, or else one. */
export const fieldAnswers = pgTable(
  "field_answers",
  {
    candidateId: personColumn(),
    fieldId: uuid()
      .notNull()
      .references(() => fields.id),
    position: integer().notNull(),
    /** A choice's code, a file's id, or the text itself. */
    value: text().notNull(),
    match: text().notNull().generatedAlwaysAs(sql`left(lower(value), 200)`),
  },
  (table) => [
    primaryKey({ columns: [table.candidateId, table.fieldId, table.position] }),
    index().on(table.fieldId, table.match, table.candidateId),
  ],
);

export const consents = pgTable(
  "consents",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    candidateId: personColumn(),
    audience: text().$type<Audience>().notNull(),
    granted: boolean().notNull(),
    via: text().$type<ConsentWay>().notNull(),
    reason: text().$type<ConsentReason>(),
    at: createdAt(),
  },
  (table) => [index().on(table.candidateId)],
);

export const stageEvents = pgTable(
  "stage_events",
  {
    id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
    candidateId: personColumn(),
    stage: text().$type<StageEvent>().notNull(),
    programmeId: uuid()
      .notNull()
      .references(() => programmes.id),
    cohortId: uuid().references(() => cohorts.id),
    source: text(),
    /** The application, attempt, enrolment, interview or offer behind the event; undoing that undoes this. */
    causeId: uuid(),
    at: createdAt(),
    undoneAt: instant(),
    /** It happened, so reports count it, but it led nowhere and no longer says where the person stands. */
    lapsedAt: instant(),
  },
  (table) => [index().on(table.candidateId)],
);

/** What gave way when another record was merged into this one. */
export const merges = pgTable(
  "merges",
  {
    id: primaryId(),
    candidateId: personColumn(),
    name: text().notNull(),
    notes: text().array().notNull(),
    at: createdAt(),
  },
  (table) => [index().on(table.candidateId)],
);

/** Addresses that a record has had, by which an old spreadsheet still finds it. */
export const formerAddresses = pgTable(
  "former_addresses",
  {
    email: text().primaryKey(),
    candidateId: personColumn(),
    // The name that went with it. A mistyped address may be a stranger's.
    first: text().notNull(),
    last: text().notNull(),
  },
  (table) => [index().on(table.candidateId)],
);

/** Keyed hashes, which no address can be read back from. They keep an old spreadsheet from undoing an erasure. */
export const erasedAddresses = pgTable("erased_addresses", { hash: text().primaryKey() });

/** The events that a person's stage follows from. */
export const standingEvents: SQL = sql`(${stageEvents.undoneAt} is null and ${stageEvents.lapsedAt} is null)`;

/** `fullName`, in SQL. */
export const candidateName: SQL<string> = sql`(${candidates.first} || ' ' || ${candidates.last})`;

/** A condition on `candidates`: they train here or did, or the school has listed them. The job board is for these. */
export const isTrainee: SQL<boolean> = sql`(${candidates.available} or ${candidates.stage} not in ('new', 'applied', 'assessed', 'admitted', 'rejected', 'withdrew'))`;
