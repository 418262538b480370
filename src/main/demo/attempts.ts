import { judge } from "~/features/assessments/marking";
import type { StoredQuestion } from "~/features/assessments/schemas";
import { answers, attempts } from "~/features/assessments/server/tables";
import { MINUTE_MS } from "~/platform/durations";
import type { Draft } from "./draft";
import { SOLUTIONS } from "./solutions";
import type { Story } from "./story";

type Given = Pick<typeof answers.$inferInsert, "answer" | "tests" | "testScore">;

function solved(task: Extract<StoredQuestion, { kind: "code" }>): Given | undefined {
  const answer = SOLUTIONS.get(task.prompt);
  if (!answer || task.expectedPage) return answer && { answer };
  const tests = [...task.examples, ...task.hiddenTests].map((test) =>
    judge(test, { outcome: "ok", stdout: test.output, stderr: "" }),
  );
  return { answer, tests, testScore: 100 };
}

/** Picks `count` questions to get right. Some are far easier than others, and the same ones for everybody. */
function knownAmong(draft: Draft, questions: StoredQuestion[], count: number): StoredQuestion[] {
  const left = questions.map((question, index) => ({ question, ease: 1 + ((index * 5) % 7) ** 2 }));
  return Array.from({ length: count }).flatMap(() => {
    let drawn = draft.between(
      1,
      left.reduce((sum, { ease }) => sum + ease, 0),
    );
    const index = left.findIndex(({ ease }) => {
      drawn -= ease;
      return drawn <= 0;
    });
    return left.splice(index, 1).map(({ question }) => question);
  });
}

/** Adds a finished attempt. `scoreOf` is given the pass mark and the highest score. */
export function sitAssessment(
  { draft, programme, keys }: Pick<Story, "draft" | "programme" | "keys">,
  day: number,
  scoreOf: (passMark: number, outOf: number) => number,
  disownedAt: Date | null = null,
): { attemptId: string; submittedAt: Date } {
  const track = draft.chance(70) ? "standard" : "bootcamp";
  const { id: versionId, questions, passMark, outOf } = programme.assessments[track];
  const score = scoreOf(passMark, outOf);
  const passed = score >= passMark;
  const startedAt = draft.moment(day);
  const submittedAt = new Date(startedAt.getTime() + draft.between(22, 48) * MINUTE_MS);
  const choices = questions.filter(({ kind }) => kind === "choice");
  const known = knownAmong(draft, choices, score);
  const marks = choices.map((question) => known.includes(question));
  const result = { submittedAt, score, passed, marks, disownedAt };
  const attemptId = draft.create(attempts, { ...keys, versionId, track, startedAt, ...result });

  function answerTo(question: StoredQuestion): Given | undefined {
    if (question.kind === "code") return draft.chance(passed ? 85 : 30) ? solved(question) : undefined;
    const fitting = question.options.filter(({ id }) => (id === question.rightOptionId) === known.includes(question));
    return { answer: { optionId: draft.pick(fitting).id } };
  }
  for (const question of questions) {
    const given = answerTo(question);
    if (given) draft.add(answers, { attemptId, questionId: question.id, ...given, savedAt: submittedAt });
  }
  return { attemptId, submittedAt };
}

/** True when the story ends here. */
export function assess(story: Story, day: number): boolean {
  const { draft, plot } = story;
  const disownedAt = plot.twist === "disputed" ? draft.now : null;
  const fails = plot.twist === "failed" || disownedAt;
  const scoreOf = (passMark: number, outOf: number): number =>
    fails ? draft.between(passMark - 6, passMark - 1) : draft.between(passMark, outOf);
  const { attemptId, submittedAt } = sitAssessment(story, day, scoreOf, disownedAt);
  return story.reach("assessed", submittedAt, attemptId);
}
