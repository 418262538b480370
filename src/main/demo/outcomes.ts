import { demographics } from "~/features/candidates/server/tables";
import { FOLLOW_UP_DAYS } from "~/features/placements/labels";
import { followUps, placements } from "~/features/placements/server/tables";
import { cohorts } from "~/features/school/server/tables";
import { DAY_MS } from "~/platform/durations";
import { formatDate } from "~/platform/time";
import type { Draft } from "./draft";
import { inventPerson } from "./people";
import { COHORT_DAYS, type DemoProgramme, type DemoSchool } from "./school";
import { Story } from "./story";

/** When each started, in days from today, and of which programme it was. */
const PAST_COHORTS = [
  [-470, 0],
  [-380, 1],
  [-330, 0],
] as const;

const COHORT_SIZE = 24;

const EMPLOYERS = [
  "Alder Street Credit Union",
  "Marrowgate Labs",
  "Pellam County Schools",
  "Oxbow Freight",
  "Wrenfield Media",
];

const ROLES: Record<string, string[]> = {
  FullStack: ["Junior Developer", "Web Developer", "Software Engineer I"],
  Cyber: ["Security Analyst", "SOC Analyst", "IT Security Associate"],
};

type Job = typeof placements.$inferInsert;

export function inventJob(draft: Draft, candidateId: string, course: string, graduated: number): Job {
  const start = graduated + (draft.chance(55) ? draft.between(20, 90) : draft.between(91, 195));
  const inField = draft.chance(92);
  const employmentType = draft.chance(72)
    ? "full_time"
    : draft.pick(["contract", "apprenticeship", "part_time"] as const);
  const thousands = employmentType === "part_time" || !inField ? draft.between(28, 42) : draft.between(56, 84);
  const source = draft.pick(["graduate", "graduate", "admin", "import"] as const);
  return {
    ...{ candidateId, inField, employmentType, source, startsOn: draft.date(start), recordedAt: draft.moment(start) },
    employerName: draft.pick(EMPLOYERS),
    role: inField ? draft.pick(ROLES[course] ?? []) : "Store Manager",
    yearlyPayCents: draft.chance(88) ? thousands * 100_000 : null,
    evidence: source === "admin" ? "Offer letter seen by the careers team." : null,
  };
}

/** Somebody from before the school kept applications and resumes here. */
function addAlumnus(
  draft: Draft,
  school: DemoSchool,
  programme: DemoProgramme,
  cohortId: string,
  start: number,
  index: number,
): void {
  const person = inventPerson(draft, index, programme.course);
  const story = new Story(draft, school, programme, person, { ending: "hired" });
  const [enrolledAt, graduated] = [draft.moment(start - draft.between(3, 20)), start + COHORT_DAYS];
  // Of the two who leave each cohort, one does so in time for a refund.
  const leavesOn = [start + 4, start + 19][index % COHORT_SIZE];
  const endedAt = draft.moment(leavesOn ?? graduated);
  const seeksWork = index % COHORT_SIZE !== 2;
  const status = leavesOn ? "withdrawn" : "graduated";

  const before = (days: number): Date => new Date(+enrolledAt - days * DAY_MS);
  story.reach("applied", before(draft.between(6, 12)));
  story.reach("assessed", before(draft.between(2, 5)));
  story.reach("admitted", enrolledAt);
  story.enrol(cohortId, enrolledAt, { status, at: endedAt }, seeksWork);
  if (!leavesOn && seeksWork && draft.chance(84)) {
    const job = inventJob(draft, person.id, programme.course, graduated);
    const jobId = draft.create(placements, job);
    if (job.inField) story.reach("hired", job.recordedAt ?? endedAt, jobId);
  }
  draft.add(demographics, { candidateId: person.id, ...person.demographics });
  const dates = { createdAt: enrolledAt, emailConfirmedAt: enrolledAt };
  draft.records.push({ ...person, ...dates, programmeId: programme.id });
}

/** Every follow-up that has come due was mailed on its day, and most were answered. */
export function addFollowUps(draft: Draft): void {
  for (const { candidateId, cohortId, seeksWork, ending } of draft.lives.seats) {
    if (ending?.status !== "graduated" || !seeksWork) continue;
    const job = draft.rowsOf(placements).find((row) => row.candidateId === candidateId);
    for (const day of FOLLOW_UP_DAYS) {
      const sentAt = new Date(+ending.at + day * DAY_MS);
      if (sentAt > draft.now) continue;
      const withoutJob = draft.chance(85) ? "seeking" : "not_seeking";
      const answer = job && new Date(job.startsOn) <= sentAt ? "employed" : job ? "seeking" : withoutJob;
      const reply = draft.chance(65) && ({ answer, answeredAt: sentAt, source: "graduate" } as const);
      draft.add(followUps, { candidateId, cohortId, day, sentAt, ...reply });
    }
  }
}

/** Returns the ids of the past cohorts. */
export function addOutcomes(draft: Draft, school: DemoSchool): string[] {
  const ids = PAST_COHORTS.flatMap(([start, which]) => {
    const programme = school.programmes[which];
    const sibling = draft.rowsOf(cohorts).find(({ programmeId }) => programmeId === programme?.id);
    if (!programme || !sibling) return [];
    const cohortId = draft.create(cohorts, {
      ...sibling,
      name: `${sibling.name.split(" ")[0]} ${formatDate(draft.date(start), "month")}`,
      startsOn: draft.date(start),
      endsOn: draft.date(start + COHORT_DAYS),
      lastRefundOn: draft.date(start + 7),
    });
    for (let seat = 0; seat < COHORT_SIZE; seat++)
      addAlumnus(draft, school, programme, cohortId, start, draft.records.length);
    return cohortId;
  });
  addFollowUps(draft);
  return ids;
}
