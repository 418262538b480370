import * as z from "zod";
import { acceptTerms, identity } from "~/features/candidates/schemas";
import { LANGUAGES, VERDICTS } from "~/platform/code";
import { id, isStorable, oneOf, writtenText } from "~/platform/fields";
import { LIMITS } from "~/platform/limits";
import { msg } from "~/platform/macros";
import { saying } from "~/platform/words";
import { TRACKS } from "./labels";

// What a candidate sends and sees. What only admins do is in admin-schemas.ts.

export const track = oneOf(TRACKS, msg`The track is "standard" or "bootcamp".`);

export type Track = z.output<typeof track>;

export const byTrack = z.object({ track });

export const attemptInput = identity.extend({ track, acceptTerms });

export const language = oneOf(LANGUAGES, msg`The language is "javascript", "python" or "java".`);

export const sourceCode = z
  .string(saying(msg`Please send the code as text.`))
  .refine(
    (code) => new TextEncoder().encode(code).length <= LIMITS.codeBytes,
    saying(msg`This is too long. The limit is ${LIMITS.codeBytes / 1024} KB.`),
  )
  .refine(isStorable, saying(msg`Remove the hidden control characters.`));

const program = z.object({ language, code: sourceCode });

export const answer = z.union([z.object({ optionId: id }), program]);

export type Answer = z.output<typeof answer>;

export const byQuestionId = z.object({ id, questionId: id });

export const answerInput = byQuestionId.extend({
  optionId: z.uuid(saying(msg`Please choose one of the options.`)).optional(),
  ...program.partial().shape,
  revision: z.int().min(0).optional().describe("A save with a lower revision than the stored one is ignored."),
});

export const runInput = byQuestionId.extend(program.shape);

const codeTest = z.object({ input: z.string(), output: z.string() });

export type CodeTest = z.output<typeof codeTest>;

export const testResult = z.object({
  input: z.string(),
  expected: z.string(),
  output: z.string(),
  verdict: oneOf(VERDICTS),
});

export type TestResult = z.output<typeof testResult>;

export const runResult = testResult.pick({ verdict: true, output: true }).extend({ tests: z.array(testResult) });

export type RunResult = z.output<typeof runResult>;

const wording = z.object({ id, page: z.int(), prompt: writtenText });

const choice = wording.extend({
  kind: z.literal("choice"),
  /** Code to show under the prompt. */
  snippet: z.string().optional(),
  options: z.array(z.object({ id, text: writtenText })),
});

const task = wording.extend({
  kind: z.literal("code"),
  languages: z.array(language),
  starters: z.partialRecord(language, z.string()),
  examples: z.array(codeTest),
  /** Makes it a page-building task, which is previewed and scored by hand. It sketches what the page should show. */
  expectedPage: z.string().optional(),
});

const progress = { number: z.int(), answer: answer.optional(), revision: z.int().optional() };

const question = z.discriminatedUnion("kind", [choice.extend(progress), task.extend(progress)]);

export type Question = z.output<typeof question>;

export type Task = Extract<Question, { kind: "code" }>;

/** With its key or hidden tests. Only admins' procedures have this as their output. */
export const storedQuestion = z.discriminatedUnion("kind", [
  choice.extend({ rightOptionId: id }),
  task.extend({ hiddenTests: z.array(codeTest) }),
]);

export type StoredQuestion = z.output<typeof storedQuestion>;

export const attempt = z.object({
  id,
  title: writtenText,
  /** The page on which it is taken. */
  path: z.string(),
  course: z.string(),
  track,
  startedAt: z.date(),
  /** Null without a hard time limit. */
  deadline: z.date().nullable(),
  /** The server's clock, by which the deadline is judged. */
  now: z.date(),
  submittedAt: z.date().nullable(),
  questions: z.array(question),
});

export type Attempt = z.output<typeof attempt>;

export const assessmentOffer = z.object({
  course: z.string(),
  courseName: writtenText,
  choiceCount: z.int(),
  taskCount: z.int(),
  /** Whether the coding tasks count towards the pass mark. */
  countsCode: z.boolean(),
  timeLimitMinutes: z.int().nullable(),
});

export type AssessmentOffer = z.output<typeof assessmentOffer>;

export const currentAttempt = z.object({
  attempt: attempt.nullable(),
  open: z
    .array(z.object({ id, path: z.string(), title: writtenText, name: z.string().nullable() }))
    .describe("All that are under way in this browser."),
  shared: z.boolean().describe("More than one person has sat in this browser."),
});

export type CurrentAttempt = z.output<typeof currentAttempt>;

export const linkedAttempt = z.object({
  id,
  title: writtenText,
  path: z.string(),
  track,
  startedAt: z.date(),
  state: z.enum(["open", "submitted", "set_aside"]),
  marked: z.boolean().describe("Its result has been mailed. One that was handed in may still wait for scores."),
  dispute: z.enum(["waiting", "upheld"]).nullable().describe("After it was disowned too late to be set aside at once."),
});

export type LinkedAttempt = z.output<typeof linkedAttempt>;

export const scoreSoFar = z.object({
  score: z.int(),
  unscored: z.int().describe("Coding tasks that count, and have no score yet."),
});

export type PartialScore = z.output<typeof scoreSoFar>;

export const publicKey = z.boolean().describe("Half of the answers or more are as Foothold ships them, and so public.");
