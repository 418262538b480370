import { type SQL, sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  check,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import {
  type Answer,
  language as languages,
  type StoredQuestion,
  type TestResult,
  type Track,
} from "~/features/assessments/schemas";
import { candidates } from "~/features/candidates/server/tables";
import { programmes } from "~/features/school/server/tables";
import { createdAt, instant, primaryId } from "~/platform/server/database/columns";

export const assessments = pgTable("assessments", {
  id: primaryId(),
  title: text().notNull(),
  /** The page of a shipped assessment. The school's own have none. */
  path: text().unique(),
});

/** Never changed once written: an attempt keeps the version that it started with. */
export const assessmentVersions = pgTable(
  "assessment_versions",
  {
    id: primaryId(),
    assessmentId: uuid()
      .notNull()
      .references(() => assessments.id),
    number: integer().notNull(),
    passMark: integer().notNull(),
    timeLimitMinutes: integer(),
    countsCode: boolean().notNull().default(false),
    questions: jsonb().$type<StoredQuestion[]>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [unique("one_version_per_number").on(table.assessmentId, table.number)],
);

/** What is being edited, until it is published as a version. */
export const assessmentDrafts = pgTable("assessment_drafts", {
  assessmentId: uuid()
    .primaryKey()
    .references(() => assessments.id),
  passMark: integer().notNull(),
  timeLimitMinutes: integer(),
  countsCode: boolean().notNull().default(false),
  questions: jsonb().$type<StoredQuestion[]>().notNull(),
});

export const programmeAssessments = pgTable(
  "programme_assessments",
  {
    programmeId: uuid()
      .notNull()
      .references(() => programmes.id),
    track: text().$type<Track>().notNull(),
    assessmentId: uuid()
      .notNull()
      .references(() => assessments.id),
  },
  (table) => [primaryKey({ columns: [table.programmeId, table.track] })],
);

export const attempts = pgTable(
  "attempts",
  {
    id: primaryId(),
    candidateId: uuid()
      .notNull()
      .references(() => candidates.id),
    programmeId: uuid()
      .notNull()
      .references(() => programmes.id),
    versionId: uuid()
      .notNull()
      .references(() => assessmentVersions.id),
    track: text().$type<Track>().notNull(),
    startedAt: createdAt(),
    deadline: instant(),
    submittedAt: instant(),
    /** Null, like `passed`, while a task that counts has no score. */
    score: integer(),
    passed: boolean(),
    /**
     * Right or wrong for each question that counts, in order, so that reports need not read every answer. Whatever
     * writes scores in bulk should set it to `attempt_marks(id, version_id)`, which reports fall back on, slowly.
     */
    marks: boolean().array(),
    /** The address's owner said that somebody else made this attempt, or an admin ended it. */
    setAsideAt: instant(),
    /** The owner said so once it was handed in. It stands until an admin sets it aside or upholds it. */
    disownedAt: instant(),
    upheldAt: instant(),
    /** From then on it does not stand in the way of a new one. */
    retakeGrantedAt: instant(),
  },
  (table) => [
    index().on(table.candidateId),
    index().on(table.startedAt, table.id),
    index("attempts_handed_in")
      .on(table.passed, table.versionId)
      .where(sql`${table.submittedAt} is not null and ${table.setAsideAt} is null`),
    uniqueIndex("one_live_attempt")
      .on(table.candidateId, table.programmeId)
      .where(sql`${table.submittedAt} is null and ${table.setAsideAt} is null`),
    check(
      "only_submitted_attempts_are_marked",
      sql`num_nulls(${table.score}, ${table.passed}) = 2 or num_nulls(${table.submittedAt}, ${table.score}, ${table.passed}) = 0`,
    ),
  ],
);

/** A condition on `attempts`, never null: an admin has yet to decide whose it is. */
export const isDisputed: SQL<boolean> = sql`(${attempts.disownedAt} is not null and coalesce(${attempts.upheldAt}, ${attempts.setAsideAt}) is null)`;

const attemptId = () =>
  uuid()
    .notNull()
    .references(() => attempts.id, { onDelete: "cascade" });

/** The browser that started an attempt, and each that came to it by the mailed link. */
export const attemptBrowsers = pgTable(
  "attempt_browsers",
  {
    browserHash: text().notNull(),
    attemptId: attemptId(),
    /** As it was typed in this browser, which may not learn the name on record. */
    name: text(),
    openedAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.browserHash, table.attemptId] }), index().on(table.attemptId)],
);

/** A condition on `answers`. `language` is one of ours, and is written out so that it matches an index. */
export function passedTaskIn(language: string): SQL {
  return sql.raw(`test_score = 100 and coalesce(hand_score, 100) = 100 and answer ->> 'language' = '${language}'`);
}

export const answers = pgTable(
  "answers",
  {
    attemptId: attemptId(),
    questionId: uuid().notNull(),
    answer: jsonb().$type<Answer>().notNull(),
    revision: bigint({ mode: "number" }),
    savedAt: createdAt(),
    tests: jsonb().$type<TestResult[]>(),
    /** From 0 to 100. A score by hand stands in place of the tests'. */
    testScore: integer(),
    handScore: integer(),
    /** Its tests ended in an error that may have been the fault of the sandbox of that time. */
    markAgain: boolean().notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.attemptId, table.questionId] }),
    index("answers_to_mark_again").on(table.attemptId).where(sql`${table.markAgain}`),
    // One for each language, as an index on the expression could not answer without the table.
    ...languages.options.map((language) =>
      index(`passed_${language}_tasks`).on(table.attemptId).where(passedTaskIn(language)),
    ),
  ],
);

/** Apart from the record, like demographics: it hints at a disability. */
export const extraTime = pgTable("extra_time", {
  candidateId: uuid()
    .primaryKey()
    .references(() => candidates.id),
  minutes: integer().notNull(),
});
