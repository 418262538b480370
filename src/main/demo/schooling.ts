import { decisions } from "~/features/admissions/server/tables";
import type { SeatEnding } from "~/features/training/server/seats";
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

/** Marks every week so far. */
function grade({ draft, programme, person }: Story, start: number, until: number): void {
  const days = [4, 11, 18, 23, 32, COHORT_DAYS - 1].map((day) => start + day).filter((day) => day < until);
  const moments = days.map((day) => draft.moment(day));
  const talent = draft.between(60, 80);
  for (const [position, measureId] of programme.measureIds.entries()) {
    let value = talent + draft.between(-8, 6) + (HEAD_STARTS[position] ?? 0);
    for (const [round, at] of moments.entries()) {
      value = Math.min(100, value + draft.between(0, 3) + (position % 3));
      draft.lives.grade(round, { candidateId: person.id, measureId, value, at });
    }
  }
}

const UNFINISHED: Record<string, Omit<SeatEnding, "at">> = {
  withdrew: { status: "withdrawn", reason: "Took a full-time job", refund: "none" },
  deferred: { status: "deferred", reason: "Moving house" },
  not_completed: { status: "not_completed" },
};

export function train(story: Story, age: CohortAge, enrolledAt: Date): void {
  const { draft, plot } = story;
  const start = COHORT_STARTS[age];
  const ending = plot.ending === "enrolled" ? undefined : (UNFINISHED[plot.ending] ?? { status: "graduated" });
  const leftEarly = ending?.status === "withdrawn" || ending?.status === "deferred";
  const lastDay = ending ? start + (leftEarly ? 16 : COHORT_DAYS) : 0;
  story.enrol(story.programme.cohortIds[age] ?? "", enrolledAt, ending && { ...ending, at: draft.moment(lastDay) });
  grade(story, start, lastDay);
}

export function hold(story: Story, decidedAt: Date): void {
  const note = "Strong code. Waiting to hear whether they can start this term.";
  story.draft.add(decisions, { ...story.keys, outcome: "held", note, decidedBy: story.school.adminId, decidedAt });
}
