import * as z from "zod";
import { EDIT_FIELDS } from "~/platform/edit-fields";
import { id, oneOf, optionalText, requiredText, wholeNumber } from "~/platform/fields";
import { MEGABYTE } from "~/platform/limits";
import { listQuery } from "~/platform/lists";
import { msg } from "~/platform/macros";
import { upload } from "~/platform/upload-fields";
import { saying } from "~/platform/words";
import { ATTEMPT_STATES, MOST_OPTIONS } from "./labels";
import {
  answer,
  byQuestionId,
  language,
  publicKey,
  runInput,
  scoreSoFar,
  sourceCode,
  storedQuestion,
  testResult,
  track,
} from "./schemas";

const draft = z.boolean().default(false).describe("Change the draft. Without it, the change is published at once.");

export const rulesInput = z.object({
  draft,
  ...EDIT_FIELDS,
  id,
  passMark: wholeNumber("a pass mark", 1, 200),
  timeLimitMinutes: wholeNumber("minutes", 1, 1440).optional(),
  countsCode: z.boolean().default(false),
});

/** Forms send line breaks as CRLF, which a program would read as part of its input. */
const lines = sourceCode.overwrite((text) => text.replaceAll("\r\n", "\n"));

const tests = z
  .array(z.object({ input: lines.default(""), output: lines.default("") }))
  .max(20, "Use at most 20 tests.")
  .default([]);

const wording = z.object({
  draft,
  ...EDIT_FIELDS,
  id,
  questionId: id.describe("The question to replace, or an id of one's choosing for a new one."),
  page: wholeNumber("a page", 1, 20),
  prompt: requiredText("Please enter the question.", 4000).overwrite((text) => text.replaceAll("\r\n", "\n")),
});

const choiceInput = wording
  .extend({
    kind: z.literal("choice"),
    snippet: lines.optional(),
    options: z
      .array(requiredText("Please enter this option.", 500))
      .min(2, "Please give at least two options.")
      .max(MOST_OPTIONS, `Give at most ${MOST_OPTIONS} options.`),
    key: wholeNumber("the right option", 1, MOST_OPTIONS),
  })
  .superRefine(({ options, key }, context) => {
    if (new Set(options).size < options.length)
      context.addIssue({ code: "custom", path: ["options", options.length - 1], message: "Two options are the same." });
    if (key > options.length)
      context.addIssue({ code: "custom", path: ["key"], message: "Please choose one of the options." });
  });

const taskInput = wording
  .extend({
    kind: z.literal("code"),
    languages: z.array(language).min(1, "Please choose a language."),
    starters: z.object({ javascript: lines, python: lines, java: lines }).partial().default({}),
    examples: tests,
    hiddenTests: tests,
    expectedPage: lines.optional(),
  })
  .superRefine(({ expectedPage, languages, examples, hiddenTests }, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    if (expectedPage && languages.join() !== "javascript") refuse("languages", "A page is built in JavaScript alone.");
    if (!expectedPage && examples.length === 0) refuse("examples", "Please give at least one example.");
    if (!expectedPage && hiddenTests.length === 0) refuse("hiddenTests", "Please give at least one hidden test.");
  });

export const questionInput = z.discriminatedUnion("kind", [choiceInput, taskInput], 'The kind is "choice" or "code".');

export type QuestionInput = z.output<typeof questionInput>;

export const questionRemoval = byQuestionId.extend({ draft });

export const publishInput = z.object({
  id,
  revision: optionalText().describe("Of the draft that was read. A later one is refused."),
});

export const questionFileInput = z.object({ id, file: upload("Please choose a file.", 2 * MEGABYTE) });

export const questionImport = z.object({
  added: z.int(),
  repeated: z.int().describe("Those that the assessment has already."),
  leftOut: z.array(z.string()).describe("Each question that could not be taken, and why."),
});

export type QuestionImport = z.output<typeof questionImport>;

export const trialInput = runInput.extend({ withHiddenTests: z.boolean().default(false) });

export const assignmentInput = z.object({
  ...EDIT_FIELDS,
  course: requiredText("Please choose a program."),
  standard: id.nullish().describe("Without one, the program has no assessment."),
  bootcamp: id.nullish().describe("Without one, the standard one."),
});

const assessmentSummary = z.object({
  id,
  title: z.string(),
  version: z.int().describe("0 until it is first published."),
  hasDraft: z.boolean(),
  passMark: z.int(),
  outOf: z.int(),
  timeLimitMinutes: z.int().nullable(),
  countsCode: z.boolean(),
  choiceCount: z.int(),
  taskCount: z.int(),
});

export const assessmentBank = z.object({
  assessments: z.array(assessmentSummary.extend({ taken: z.int(), passed: z.int() })),
  assignments: z.array(
    z.object({ course: z.string(), courseName: z.string(), standard: id.nullable(), bootcamp: id.nullable() }),
  ),
  /** The languages whose sandbox works on this server. */
  runnable: z.array(language),
});

export type AssessmentBank = z.output<typeof assessmentBank>;

export const assessmentDetails = assessmentSummary.extend({
  revision: z.string(),
  questions: z.array(storedQuestion),
  /** Among the attempts that were handed in with the question as it is now. */
  results: z.array(z.object({ questionId: id, asked: z.int(), right: z.int() })),
});

export type AssessmentDetails = z.output<typeof assessmentDetails>;

export const attemptQuery = listQuery.extend({
  candidateId: id.optional(),
  course: optionalText(),
  state: oneOf(ATTEMPT_STATES).optional(),
  disputed: z.boolean().optional().describe("Only those that wait for an admin to say whose they are."),
});

export const attemptSummary = z.object({
  id,
  candidateId: id,
  first: z.string(),
  last: z.string(),
  title: z.string(),
  track,
  state: oneOf(ATTEMPT_STATES),
  disputed: z.boolean(),
  score: z.int().nullable(),
  soFar: scoreSoFar.nullable().describe("While coding tasks wait for their scores."),
  outOf: z.int(),
  passMark: z.int(),
  publicKey,
  startedAt: z.date(),
  deadline: z.date().nullable(),
  submittedAt: z.date().nullable(),
  retakeGrantedAt: z.date().nullable(),
});

export type AttemptSummary = z.output<typeof attemptSummary>;

const reviewedAnswer = z.object({
  number: z.int(),
  question: storedQuestion,
  answer: answer.nullable(),
  /** Null until the tests have been tried. */
  tests: z.array(testResult).nullable(),
  score: z.int().nullable(),
  scoredByHand: z.boolean(),
});

export type ReviewedAnswer = z.output<typeof reviewedAnswer>;

export const attemptReview = attemptSummary.extend({
  countsCode: z.boolean(),
  wouldPassWith: z
    .int()
    .nullable()
    .describe(
      "The score of a fail whose tasks were marked again, if that would pass. Running the tests again applies it.",
    ),
  answers: z.array(reviewedAnswer),
});

export type AttemptReview = z.output<typeof attemptReview>;

export const handScoreInput = byQuestionId.extend({
  ...EDIT_FIELDS,
  score: wholeNumber("a score", 0, 100).optional().describe("Leave it out to go back to the tests' score."),
});

export const disputeInput = z.object({
  id,
  ruling: z.enum(["upheld", "set_aside"], saying(msg`Please choose an answer.`)),
});

export const extraTimeInput = z.object({ ...EDIT_FIELDS, id, minutes: wholeNumber("minutes", 0, 1440).default(0) });

export const copyInput = z.object({
  title: requiredText("Please enter a title."),
  from: z
    .uuid("Please choose an assessment.")
    .optional()
    .describe("Without it, the assessment starts blank, as a draft."),
});
