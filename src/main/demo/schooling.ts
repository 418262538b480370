import { decisions } from "~/features/admissions/server/tables";
import { answers, attempts } from "~/features/assessments/server/tables";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { enrolments, grades } from "~/features/training/server/tables";
import { MINUTE_MS } from "~/platform/time";
import { COHORT_DAYS, COHORT_STARTS, type CohortAge } from "./school";
import type { Story } from "./story";

/** True when the story ends here. */
export function assess(story: Story, day: number): boolean {
  const { draft, programme, plot } = story;
  const { id: versionId, questions, passMark } = programme.assessment;
  const passed = plot.twist !== "failed";
  const score = passed ? draft.between(passMark, questions.length) : draft.between(passMark - 6, passMark - 1);
  const startedAt = draft.moment(day);
  const submittedAt = new Date(startedAt.getTime() + draft.between(22, 48) * MINUTE_MS);
  const attemptId = draft.create(attempts, {
    ...story.keys,
    versionId,
    track: "bootcamp",
    startedAt,
    submittedAt,
    score,
    passed,
  });
  const known = draft.some(questions, score);
  for (const question of questions) {
    const fitting = question.options.filter(({ id }) => (id === question.rightOptionId) === known.includes(question));
    draft.add(answers, {
      attemptId,
      questionId: question.id,
      answer: { optionId: draft.pick(fitting).id },
      savedAt: submittedAt,
    });
  }
  return story.reach("assessed", submittedAt, attemptId);
}

/** True when the story ends here. */
export function decide(story: Story, decidedAt: Date): boolean {
  const outcome = story.plot.ending === "rejected" ? "rejected" : "admitted";
  story.draft.add(decisions, { ...story.keys, outcome, decidedBy: story.school.adminId, decidedAt });
  return story.reach(outcome, decidedAt);
}

/** Marks every second week so far, and returns the overall grade. */
function grade({ draft, programme, person, school }: Story, start: number, until: number): number | null {
  const days = [13, 27, COHORT_DAYS - 1].map((day) => start + day).filter((day) => day < until);
  const moments = days.map((day) => draft.moment(day));
  const talent = draft.between(62, 86);
  const latest = programme.skillIds.map((measureId) => {
    let value = talent + draft.between(-8, 6);
    for (const [round, recordedAt] of moments.entries()) {
      value = Math.min(100, value + draft.between(1, 4));
      draft.add(grades, {
        candidateId: person.id,
        measureId,
        value,
        recordedBy: school.adminId,
        recordedAt,
        replacedAt: moments[round + 1],
      });
    }
    return moments.length > 0 ? value : null;
  });
  return overallGrade(null, latest);
}

/** Returns the overall grade. */
export function train(story: Story, age: CohortAge, enrolledAt: Date): number | null {
  const { draft, plot } = story;
  const start = COHORT_STARTS[age];
  const cohortId = story.programme.cohortIds[age] ?? "";
  story.cohortId = cohortId;
  const seat = { ...story.keys, cohortId, enrolledAt, seeksWork: true };
  story.reach("enrolled", enrolledAt);
  if (plot.ending === "enrolled") {
    draft.add(enrolments, seat);
    return grade(story, start, 0);
  }
  const withdrew = plot.ending === "withdrew";
  const lastDay = start + (withdrew ? 16 : COHORT_DAYS);
  const endedAt = draft.moment(lastDay);
  const ending = withdrew
    ? ({ status: "withdrawn", endReason: "Took a full-time job" } as const)
    : ({ status: "graduated" } as const);
  story.reach(withdrew ? "withdrew" : "graduated", endedAt, draft.create(enrolments, { ...seat, ...ending, endedAt }));
  return grade(story, start, lastDay);
}
