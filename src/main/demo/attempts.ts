import { judge } from "~/features/assessments/marking";
import type { StoredQuestion } from "~/features/assessments/schemas";
import { answers, attempts } from "~/features/assessments/server/tables";
import { MINUTE_MS } from "~/platform/time";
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

/** True when the story ends here. */
export function assess(story: Story, day: number): boolean {
  const { draft, programme, plot } = story;
  const track = draft.chance(70) ? "standard" : "bootcamp";
  const { id: versionId, questions, passMark, outOf } = programme.assessments[track];
  const passed = plot.twist !== "failed";
  const score = passed ? draft.between(passMark, outOf) : draft.between(passMark - 6, passMark - 1);
  const startedAt = draft.moment(day);
  const submittedAt = new Date(startedAt.getTime() + draft.between(22, 48) * MINUTE_MS);
  const attemptId = draft.create(attempts, { ...story.keys, versionId, track, startedAt, submittedAt, score, passed });
  const known = draft.some(
    questions.filter(({ kind }) => kind === "choice"),
    score,
  );

  function answerTo(question: StoredQuestion): Given | undefined {
    if (question.kind === "code") return draft.chance(passed ? 85 : 30) ? solved(question) : undefined;
    const fitting = question.options.filter(({ id }) => (id === question.rightOptionId) === known.includes(question));
    return { answer: { optionId: draft.pick(fitting).id } };
  }
  for (const question of questions) {
    const given = answerTo(question);
    if (given) draft.add(answers, { attemptId, questionId: question.id, ...given, savedAt: submittedAt });
  }
  return story.reach("assessed", submittedAt, attemptId);
}
