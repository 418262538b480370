import { decisions } from "~/features/admissions/server/tables";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { ENDING_STAGES, SKILLS_PER_PROGRAMME } from "~/features/training/labels";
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

/** Some skills come more easily than others. */
const HEAD_STARTS = [4, -6, -3, 9, -9];

/** Marks every week so far, and returns the overall grade. */
function grade({ draft, programme, person, school }: Story, start: number, until: number): number | null {
  const days = [4, 11, 18, 23, 32, COHORT_DAYS - 1].map((day) => start + day).filter((day) => day < until);
  const moments = days.map((day) => draft.moment(day));
  const talent = draft.between(60, 80);
  const latest = programme.measureIds.map((measureId, position) => {
    let value = talent + draft.between(-8, 6) + (HEAD_STARTS[position] ?? 0);
    for (const [round, recordedAt] of moments.entries()) {
      value = Math.min(100, value + draft.between(0, 3) + (position % 3));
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
  return overallGrade(null, latest.slice(0, SKILLS_PER_PROGRAMME));
}

const UNFINISHED: Record<string, { status: keyof typeof ENDING_STAGES; endReason?: string; refund?: "none" }> = {
  withdrew: { status: "withdrawn", endReason: "Took a full-time job", refund: "none" },
  deferred: { status: "deferred", endReason: "Moving house" },
  not_completed: { status: "not_completed" },
};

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
  const ending = UNFINISHED[plot.ending] ?? { status: "graduated" };
  const lastDay = start + (ending.status === "withdrawn" || ending.status === "deferred" ? 16 : COHORT_DAYS);
  const endedAt = draft.moment(lastDay);
  story.reach(ENDING_STAGES[ending.status], endedAt, draft.create(enrolments, { ...seat, ...ending, endedAt }));
  return grade(story, start, lastDay);
}

export function hold(story: Story, decidedAt: Date): void {
  const note = "Strong code. Waiting to hear whether they can start this term.";
  story.draft.add(decisions, { ...story.keys, outcome: "held", note, decidedBy: story.school.adminId, decidedAt });
}
