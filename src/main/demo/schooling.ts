import { decisions } from "~/features/admissions/server/tables";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { enrolments, grades } from "~/features/training/server/tables";
import { COHORT_DAYS, COHORT_STARTS, type CohortAge } from "./school";
import type { Story } from "./story";

/** True when the story ends here. */
export function decide(story: Story, decidedAt: Date): boolean {
  const outcome = story.plot.ending === "rejected" ? "rejected" : "admitted";
  const cohortId = story.plot.cohort && story.programme.cohortIds[story.plot.cohort];
  const decision = { ...story.keys, outcome, cohortId, decidedBy: story.school.adminId, decidedAt } as const;
  return story.reach(outcome, decidedAt, story.draft.create(decisions, decision));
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
  if (plot.ending === "enrolled") {
    story.reach("enrolled", enrolledAt, draft.create(enrolments, seat));
    return grade(story, start, 0);
  }
  story.reach("enrolled", enrolledAt);
  const withdrew = plot.ending === "withdrew";
  const lastDay = start + (withdrew ? 16 : COHORT_DAYS);
  const endedAt = draft.moment(lastDay);
  const ending = withdrew
    ? ({ status: "withdrawn", endReason: "Took a full-time job" } as const)
    : ({ status: "graduated" } as const);
  story.reach(withdrew ? "withdrew" : "graduated", endedAt, draft.create(enrolments, { ...seat, ...ending, endedAt }));
  return grade(story, start, lastDay);
}

export function hold(story: Story, decidedAt: Date): void {
  const note = "Strong code. Waiting to hear whether they can start this term.";
  story.draft.add(decisions, { ...story.keys, outcome: "held", note, decidedBy: story.school.adminId, decidedAt });
}
