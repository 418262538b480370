import type { Execution, Verdict } from "~/platform/code";
import { t } from "~/platform/macros";
import { TASK_PASS_SCORE } from "./labels";
import type { Answer, CodeTest, PartialScore, StoredQuestion, TestResult } from "./schemas";

const SHOWN_CHARACTERS = 2000;

/** Line endings, spaces at the end of a line and empty lines at the end do not matter. Everything else does. */
export function sameOutput(expected: string, actual: string): boolean {
  const tidy = (text: string): string =>
    text
      .split("\n")
      .map((line) => line.trimEnd())
      .join("\n")
      .trimEnd();
  return tidy(expected) === tidy(actual);
}

function excerpt(text: string): string {
  // PostgreSQL stores neither NUL nor the half of a surrogate pair that a cut may leave.
  const shown = text.slice(0, SHOWN_CHARACTERS).replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
  return text.length > SHOWN_CHARACTERS ? `${shown}\n${t`[The output is cut off here.]`}` : shown;
}

export function judge(test: CodeTest, { outcome, stdout, stderr }: Execution): TestResult {
  const compared = sameOutput(test.output, stdout) ? "passed" : "failed";
  const output = [stdout, stderr].filter(Boolean).map(excerpt).join("\n");
  return { input: test.input, expected: test.output, output, verdict: outcome === "ok" ? compared : outcome };
}

/** The first test that went wrong speaks for the whole run. */
export function summarize(tests: TestResult[]): { verdict: Verdict; output: string } {
  const { verdict = "not_run", output = "" } = tests.find((test) => test.verdict !== "passed") ?? tests[0] ?? {};
  return { verdict, output };
}

export function shareOfPassed(tests: TestResult[]): number | null {
  if (summarize(tests).verdict === "not_run") return null;
  return Math.round((100 * tests.filter(({ verdict }) => verdict === "passed").length) / tests.length);
}

export interface Given {
  questionId: string;
  answer: Answer;
  testScore: number | null;
  handScore: number | null;
}

/** From 0 to 100, or null while neither the tests nor an admin have scored it. A task that was left blank has 0. */
export function taskScore(given: Given | undefined): number | null {
  if (!given || !("code" in given.answer) || !given.answer.code.trim()) return given?.handScore ?? 0;
  return given.handScore ?? given.testScore;
}

interface Rules {
  questions: StoredQuestion[];
  countsCode: boolean;
}

export function countedQuestions({ questions, countsCode }: Rules): StoredQuestion[] {
  return questions.filter(({ kind }) => kind === "choice" || countsCode);
}

/** Null for a task that has no score yet. */
function marksSoFar(rules: Rules, answers: Given[]): (boolean | null)[] {
  return countedQuestions(rules).map((question) => {
    const given = answers.find(({ questionId }) => questionId === question.id);
    if (question.kind === "choice")
      return Boolean(given && "optionId" in given.answer && given.answer.optionId === question.rightOptionId);
    const score = taskScore(given);
    return score === null ? null : score >= TASK_PASS_SCORE;
  });
}

/**
 * Whether each question that counts was answered rightly, or null while a task that counts has no score. The SQL
 * function `attempt_marks` has the same rule.
 */
export function marksOf(rules: Rules, answers: Given[]): boolean[] | null {
  const marks = marksSoFar(rules, answers);
  return marks.includes(null) ? null : marks.map(Boolean);
}

export function partialScore(rules: Rules, answers: Given[]): PartialScore {
  const marks = marksSoFar(rules, answers);
  return { score: marks.filter(Boolean).length, unscored: marks.filter((mark) => mark === null).length };
}

export function totalScore(rules: Rules, answers: Given[]): number | null {
  return marksOf(rules, answers)?.filter(Boolean).length ?? null;
}
