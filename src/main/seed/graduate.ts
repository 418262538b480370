import { decisions } from "~/features/admissions/server/tables";
import { interviews } from "~/features/interviews/server/tables";
import { placements } from "~/features/placements/server/tables";
import { apply } from "~/main/demo/applying";
import { assess } from "~/main/demo/attempts";
import type { Draft } from "~/main/demo/draft";
import { INTERVIEW_HOURS, judge } from "~/main/demo/hiring";
import { inventJob } from "~/main/demo/outcomes";
import { COHORT_DAYS } from "~/main/demo/school";
import { Story } from "~/main/demo/story";
import { ROLES_BY_PROGRAMME } from "~/main/example/lists";
import { HOUR_MS } from "~/platform/durations";
import { addCorrespondence } from "./school-life";
import type { Intake, Setting } from "./setting";
import { inventStranger } from "./stranger";

function admit(story: Story, cohortId: string, decidedAt: Date): void {
  const { draft, keys } = story;
  const decision = { ...keys, cohortId, outcome: "admitted", decidedBy: story.school.adminId, decidedAt } as const;
  story.reach("admitted", decidedAt, draft.create(decisions, decision));
}

function graduate(story: Story, { cohortId, start }: Intake, enrolledAt: Date): void {
  const { draft, keys, programme } = story;
  const at = draft.moment(start + COHORT_DAYS);
  story.enrol(cohortId, enrolledAt, { status: "graduated", at });
  story.reach("available", at);
  const talent = draft.between(62, 88);
  for (const measureId of programme.measureIds.slice(0, 5)) {
    draft.lives.grade(0, { candidateId: keys.candidateId, measureId, value: talent + draft.between(-12, 12), at });
  }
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
    role: draft.pick(Object.values(ROLES_BY_PROGRAMME).flat()),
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
  graduate(story, intake, admittedAt);
  if (setting.interviewers.length > 0 && draft.chance(10)) interview(story, setting, start + COHORT_DAYS + 2);
  addCorrespondence(draft, setting, intake, person.id);
  if (draft.chance(30)) findWork(story, start + COHORT_DAYS);
  draft.records.push({ ...record, universityId: record.linked ? setting.universityId : null });
}
