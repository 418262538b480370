import { randomUUID } from "node:crypto";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import { cohortEvents, cohortInstructors, mentors, mentorships } from "~/features/training/server/tables";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import type { Scope } from "~/platform/server/context";
import { stageFile } from "~/platform/server/files/stored-files";
import { files } from "~/platform/server/tables";
import { instantAt } from "~/platform/zoned-time";
import { drawPortrait } from "./documents";
import type { Draft } from "./draft";
import { COHORT_DAYS, COHORT_STARTS, type CohortAge, type DemoSchool } from "./school";

const WEEK = [
  { weekday: 1, kind: "lecture", title: "Lecture of the week", from: "09:30", to: "12:00", place: "Room 2" },
  { weekday: 3, kind: "recitation", title: "Problem set review", from: "14:00", to: "15:30", place: "Room 4" },
  { weekday: 5, kind: "coaching", title: "Career coaching", from: "11:00", to: "12:00", place: "Library" },
] as const;

const WEBINAR = {
  weekday: 4,
  kind: "webinar",
  title: "Alumni job club",
  from: "17:00",
  to: "18:00",
  place: "https://meet.example.com/job-club",
} as const;

const MENTORS = [
  ["Priya Lindqvist", "Staff Engineer, Larkspur Payments"],
  ["Tobias Mwangi", "Security Architect, Quillstone Health"],
  ["Hana Castellanos", "Engineering Lead, Tern Logistics"],
] as const;

const PRAISE = [
  "Asks the question that everyone else was afraid to, then writes the answer down for the team.",
  "Took a vague brief, cut it into small steps and shipped each one with tests. I would work with them tomorrow.",
  "Calm when things break. They find the cause before they reach for a fix.",
];

function addWeekly(
  draft: Draft,
  cohortId: string,
  days: [number, number],
  event: (typeof WEEK)[number] | typeof WEBINAR,
): void {
  const { weekday, from, to, ...details } = event;
  const seriesId = randomUUID();
  for (let day = days[0]; day <= days[1]; day++) {
    const date = draft.date(day);
    if (new Date(date).getUTCDay() !== weekday) continue;
    const at = (time: string): Date => instantAt(date, time, DEFAULT_TIME_ZONE);
    draft.add(cohortEvents, { ...details, cohortId, seriesId, start: at(from), end: at(to) });
  }
}

export async function addTraining(scope: Scope, draft: Draft, school: DemoSchool): Promise<void> {
  const userId = school.addAccount({
    first: "Ines",
    last: "Valderrama",
    title: "Lead Instructor",
    email: DEMO_ACCOUNTS.instructor,
    role: "instructor",
    roleCodes: ["instructor"],
  });
  for (const [index, { cohortIds }] of school.programmes.entries()) {
    for (const [age, cohortId] of Object.entries(cohortIds)) {
      const start = COHORT_STARTS[age as CohortAge];
      for (const event of WEEK) addWeekly(draft, cohortId, [start, start + COHORT_DAYS], event);
      if (age === "recent") addWeekly(draft, cohortId, [-21, 42], WEBINAR);
      if (index === 0 && age !== "older") draft.add(cohortInstructors, { cohortId, userId });
    }
  }
  const mentorIds = [];
  for (const [name, title] of MENTORS) {
    const photo = await stageFile(scope, await drawPortrait(draft));
    draft.add(files, photo);
    mentorIds.push(draft.create(mentors, { name, title, photoFileId: photo.id }));
  }
  for (const { candidateId, ending } of draft.lives.seats) {
    draft.add(mentorships, {
      candidateId,
      mentorId: draft.pick(mentorIds),
      recommendation: ending?.status === "graduated" ? draft.pick(PRAISE) : null,
    });
  }
}
