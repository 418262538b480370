import { decisions } from "~/features/admissions/server/tables";
import { demographics } from "~/features/candidates/server/tables";
import { DAY_MS } from "~/platform/durations";
import { sitAssessment } from "./attempts";
import type { Draft } from "./draft";
import type { DraftSeat } from "./lives";
import { inventPerson } from "./people";
import type { DemoProgramme, DemoSchool } from "./school";
import { decide } from "./schooling";
import { Story } from "./story";

const TURNED_AWAY_PER_COHORT = 16;

const dayOf = (draft: Draft, at = draft.now): number => Math.round((+at - +draft.now) / DAY_MS);

/** Those who went on to a job tend to have scored higher, so that the score bands differ. */
function admitAlumnus(draft: Draft, school: DemoSchool, programme: DemoProgramme, seat: DraftSeat): void {
  const { candidateId, programmeId, cohortId, at: enrolledAt } = seat;
  const keys = { candidateId, programmeId };
  const events = draft.lives.steps.filter((event) => event.candidateId === candidateId);
  const [assessed, admitted, hired] = ["assessed", "admitted", "hired"].map((wanted) =>
    events.find(({ stage }) => stage === wanted),
  );
  if (!assessed || !admitted) return;
  const day = dayOf(draft, assessed.at) - 1;
  const { attemptId, submittedAt } = sitAssessment({ draft, programme, keys }, day, (passMark, outOf) =>
    draft.between(passMark, hired ? outOf : passMark + 1),
  );
  Object.assign(assessed, { causeId: attemptId, at: submittedAt });
  const decision = { outcome: "admitted", decidedBy: school.adminId, decidedAt: enrolledAt } as const;
  admitted.causeId = draft.create(decisions, { ...keys, ...decision, cohortId });
}

/** A third of them have a disability, which gives the fairness report a ratio to flag. */
function turnAway(draft: Draft, school: DemoSchool, programme: DemoProgramme, day: number): void {
  const index = draft.records.length;
  const person = inventPerson(draft, index, programme.course);
  const story = new Story(draft, school, programme, person, { ending: "rejected" });
  const createdAt = draft.moment(day);
  story.reach("applied", createdAt);
  const { attemptId, submittedAt } = sitAssessment(story, day + 1, (passMark) =>
    draft.between(Math.ceil(passMark / 3), passMark - 1),
  );
  story.reach("assessed", submittedAt, attemptId);
  decide(story, draft.moment(day + 3));
  const disabilities = index % 3 === 0 ? "disabled" : person.demographics.disabilities;
  draft.add(demographics, { candidateId: person.id, ...person.demographics, disabilities });
  const dates = { createdAt, emailConfirmedAt: createdAt };
  draft.records.push({ ...person, ...dates, programmeId: programme.id });
}

/** The assessments and decisions behind the past cohorts, and the applicants who did not pass. */
export function addPastAdmissions(draft: Draft, school: DemoSchool, cohortIds: string[]): void {
  for (const cohortId of cohortIds) {
    const seats = draft.lives.seats.filter((seat) => seat.cohortId === cohortId);
    const programme = school.programmes.find(({ id }) => id === seats[0]?.programmeId);
    if (!programme) continue;
    for (const seat of seats) admitAlumnus(draft, school, programme, seat);
    for (const { at: enrolledAt } of seats.slice(0, TURNED_AWAY_PER_COHORT))
      turnAway(draft, school, programme, dayOf(draft, enrolledAt) - 8);
  }
}
