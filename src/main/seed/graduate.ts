import { admissionCases, applications, decisions } from "~/features/admissions/server/tables";
import { attempts } from "~/features/assessments/server/tables";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { candidates } from "~/features/candidates/server/tables";
import { currentStage } from "~/features/candidates/stages";
import { HIRE_ROLES } from "~/features/interviews/labels";
import { interviews } from "~/features/interviews/server/tables";
import { placements } from "~/features/placements/server/tables";
import { SKILLS_PER_PROGRAMME } from "~/features/training/labels";
import { enrolments, grades } from "~/features/training/server/tables";
import { apply } from "~/main/demo/applying";
import { assess } from "~/main/demo/attempts";
import type { Draft } from "~/main/demo/draft";
import { INTERVIEW_HOURS, judge } from "~/main/demo/hiring";
import { inventJob } from "~/main/demo/outcomes";
import { COHORT_DAYS } from "~/main/demo/school";
import { Story } from "~/main/demo/story";
import { HOUR_MS } from "~/platform/time";
import type { Intake, Setting } from "./setting";
import { inventStranger } from "./stranger";

function admit(story: Story, cohortId: string, decidedAt: Date): void {
  const { draft, keys } = story;
  const decision = { ...keys, cohortId, outcome: "admitted", decidedBy: story.school.adminId, decidedAt } as const;
  story.reach("admitted", decidedAt, draft.create(decisions, decision));
  // What `refreshCase` would write, without its five queries a person.
  const [applicationId, attemptId] = [draft.rowsOf(applications).at(-1)?.id, draft.rowsOf(attempts).at(-1)?.id];
  draft.add(admissionCases, { ...keys, cohortId, applicationId, attemptId, state: "admitted", since: decidedAt });
}

/** Returns the overall grade. */
function graduate(story: Story, { cohortId, start }: Intake, enrolledAt: Date): number | null {
  const { draft, keys, programme } = story;
  const endedAt = draft.moment(start + COHORT_DAYS);
  story.cohortId = cohortId;
  const seat = { ...keys, cohortId, enrolledAt, endedAt, seeksWork: true, status: "graduated" } as const;
  const seatId = draft.create(enrolments, seat);
  story.reach("enrolled", enrolledAt, seatId);
  story.reach("graduated", endedAt, seatId);
  story.reach("available", endedAt);
  const talent = draft.between(62, 88);
  const values = programme.measureIds.slice(0, SKILLS_PER_PROGRAMME).map((measureId) => {
    const value = talent + draft.between(-12, 12);
    draft.add(grades, { candidateId: keys.candidateId, measureId, value, recordedAt: endedAt });
    return value;
  });
  return overallGrade(null, values);
}

function interview(story: Story, { interviewers }: Setting, day: number): void {
  const { draft, person } = story;
  const [createdAt, start] = [draft.moment(day), draft.moment(day + 4)];
  const slot = { start, end: new Date(+start + HOUR_MS) };
  const host = draft.pick(interviewers);
  const interviewId = draft.create(interviews, {
    ...INTERVIEW_HOURS,
    ...host,
    ...{ createdAt, offeredAt: createdAt, bookedAt: createdAt, startsAt: start, lastSlotAt: start },
    candidateId: person.id,
    role: draft.pick(HIRE_ROLES),
    status: "completed",
  });
  story.reach("interviewed", slot.end, interviewId);
  judge(story, { userId: host.interviewerId }, { interviewId, slot }, "Rejected");
}

/** Never a full-time job in the field, which would take them off the employers' list. */
function findWork(story: Story, graduated: number): void {
  const { draft, person, programme } = story;
  const job = inventJob(draft, person.id, programme.course, graduated);
  if (!job.recordedAt || job.recordedAt > draft.now) return;
  const employmentType = job.employmentType === "full_time" ? "contract" : job.employmentType;
  const jobId = draft.create(placements, { ...job, employmentType });
  if (job.inField) story.reach("hired", job.recordedAt, jobId);
}

export function addGraduate(draft: Draft, setting: Setting, index: number): void {
  const intake = draft.pick(setting.intakes);
  const { programme, cohortId, start } = intake;
  const person = inventStranger(draft, index, programme.course);
  const story = new Story(draft, setting, programme, person, { ending: "available" });
  const appliedDay = start - draft.between(15, 45);
  const record = apply(story, appliedDay);
  assess(story, appliedDay + 1);
  const admittedAt = draft.moment(appliedDay + draft.between(3, 8));
  admit(story, cohortId, admittedAt);
  const grade = graduate(story, intake, admittedAt);
  if (setting.interviewers.length > 0 && draft.chance(10)) interview(story, setting, start + COHORT_DAYS + 2);
  if (draft.chance(30)) findWork(story, start + COHORT_DAYS);
  draft.add(candidates, {
    ...record,
    universityId: record.sharedWithUniversity ? setting.universityId : null,
    stage: currentStage(story.stages),
    available: true,
    overallGrade: grade,
  });
}
