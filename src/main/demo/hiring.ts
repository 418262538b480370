import type { Decision } from "~/features/interviews/labels";
import { attendances, feedback, interviews } from "~/features/interviews/server/tables";
import { freeSlots, offeredSlots } from "~/features/interviews/slots";
import { offers, placements } from "~/features/placements/server/tables";
import { savedCandidates } from "~/features/talent/server/tables";
import { ROLES_BY_PROGRAMME } from "~/main/example/lists";
import { DEFAULT_TIME_ZONE } from "~/platform/default-zone";
import { DAY_MS, HOUR_MS } from "~/platform/durations";
import type { Period } from "~/platform/periods";
import type { Employer } from "./school";
import type { Story } from "./story";
import { FEEDBACK_COMMENTS } from "./vocabulary";

const later = (instant: Date, ms: number): Date => new Date(instant.getTime() + ms);

/** The slots that each interviewer has given away so far. */
const diaries = new WeakMap<Employer, Period[]>();

export const INTERVIEW_HOURS: Pick<
  typeof interviews.$inferSelect,
  "weekdays" | "startHour" | "endHour" | "durationMinutes" | "timeZone"
> = {
  weekdays: [2, 3, 4],
  startHour: 13,
  endHour: 17,
  durationMinutes: 60,
  timeZone: DEFAULT_TIME_ZONE,
};

interface Meeting {
  interviewId: string;
  role: string;
  slot: Period;
}

function inquire(
  { draft, person, programme }: Story,
  employer: Employer,
  day: number,
  status: "invited" | "booked" | "completed",
): Meeting {
  const createdAt = draft.moment(day);
  const availability = { ...INTERVIEW_HOURS, createdAt, offeredAt: createdAt };
  const diary = diaries.get(employer) ?? [];
  const slot = draft.pick(freeSlots(availability, diary, status === "booked" ? draft.now : createdAt));
  const role = draft.pick(
    programme.course === "Cyber" ? ROLES_BY_PROGRAMME.Cyber : ROLES_BY_PROGRAMME.FullStack.slice(0, 3),
  );
  const interviewId = draft.create(interviews, {
    ...availability,
    ...{
      candidateId: person.id,
      organizationId: employer.organizationId,
      interviewerId: employer.userId,
      role,
      status,
    },
    lastSlotAt: (offeredSlots(availability).at(-1) ?? slot).start,
    ...(status !== "invited" && { startsAt: slot.start, bookedAt: later(createdAt, 3 * HOUR_MS) }),
  });
  draft.add(savedCandidates, { userId: employer.userId, candidateId: person.id, savedAt: later(createdAt, -HOUR_MS) });
  if (status !== "invited") {
    diaries.set(employer, [...diary, slot]);
    draft.add(attendances, ...[person.id, employer.userId].map((personId) => ({ interviewId, personId, ...slot })));
  }
  return { interviewId, role, slot };
}

export function judge(
  { draft }: Story,
  employer: Pick<Employer, "userId" | "hrUserId">,
  { interviewId, slot }: Omit<Meeting, "role">,
  decision: Decision,
): void {
  const rate = (): number => (decision === "Accepted" ? draft.between(4, 5) : draft.between(2, 4));
  draft.add(feedback, {
    interviewId,
    authorId: employer.userId,
    decision,
    ratings: {
      communicationSkills: rate(),
      technicalDepth: rate(),
      technicalBreadth: rate(),
      problemSolvingSkills: rate(),
      fundamentalConcepts: rate(),
    },
    comments: draft.pick(FEEDBACK_COMMENTS),
    handedToId: decision === "Accepted" ? (employer.hrUserId ?? employer.userId) : null,
    submittedAt: slot.end,
  });
}

function offerJob(story: Story, employer: Employer, { role, slot }: Meeting): void {
  const { draft, person, plot } = story;
  const [madeAt, acceptedAt] = [later(slot.end, 3 * DAY_MS), later(slot.end, 6 * DAY_MS)];
  const job = {
    candidateId: person.id,
    role,
    employmentType: "full_time",
    yearlyPayCents: draft.between(62, 88) * 100_000,
    startsOn: later(madeAt, 45 * DAY_MS)
      .toISOString()
      .slice(0, 10),
  } as const;
  const offer = {
    ...job,
    organizationId: employer.organizationId,
    madeAt,
    acceptedAt: plot.ending === "hired" ? acceptedAt : null,
  };
  const offerId = draft.create(offers, offer);
  if (story.reach("offered", madeAt, offerId)) return;
  draft.add(placements, { ...job, offerId, employerName: employer.company, inField: true, recordedAt: acceptedAt });
  story.reach("hired", acceptedAt, offerId);
  story.reach("unavailable", acceptedAt, offerId);
}

/** From the day on which employers first see the person. */
export function lookForWork(story: Story, employer: Employer, day: number): void {
  const { draft, plot } = story;
  if (story.reach("available", draft.moment(day))) {
    if (plot.twist === "invited" || plot.twist === "booked") inquire(story, employer, -draft.between(2, 3), plot.twist);
    return;
  }
  const meeting = inquire(story, employer, day + draft.between(2, 20), "completed");
  const stopped = story.reach("interviewed", meeting.slot.end, meeting.interviewId);
  judge(story, employer, meeting, stopped ? draft.pick(["Pending", "Rejected"] as const) : "Accepted");
  if (stopped || story.reach("accepted", meeting.slot.end, meeting.interviewId)) return;
  offerJob(story, employer, meeting);
}
