import { and, eq, gt, inArray, lt, ne, or, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { ORGANIZATION } from "~/features/accounts/server/table-rules";
import { organizations } from "~/features/accounts/server/tables";
import type { Say } from "~/platform/server/merging";
import { rowsOf, through } from "~/platform/server/person-rows";
import { readSettings } from "~/platform/server/settings";
import type { TableRule } from "~/platform/server/table-rules";
import { partOf, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { formatInstant } from "~/platform/time";
import { interviewsToCome, openInterviews } from "./access";
import { lockCalendars } from "./busy";
import { invited, judged } from "./history";
import * as tables from "./tables";
import { attendances, feedback, interviews } from "./tables";
import { tellPanelsOfErasure } from "./vanishing";

const overlappingInterviews: Say = async (scope, { kept, other }) => {
  // So that no booking slips in between this check and the move.
  await lockCalendars(scope, [kept.id, other.id]);
  const { db } = scope;
  const theirs = alias(attendances, "theirs");
  const overlaps = await db
    .select({ start: attendances.start })
    .from(attendances)
    .innerJoin(theirs, and(lt(theirs.start, attendances.end), gt(theirs.end, attendances.start)))
    .where(and(eq(attendances.personId, kept.id), eq(theirs.personId, other.id)))
    .orderBy(attendances.start);
  const { timeZone } = await readSettings(db);
  return overlaps.map(
    ({ start }) => `Both have an interview on ${formatInstant(start, timeZone)}. One of them has to be moved first.`,
  );
};

/** What `followProcesses` will do once the rounds are one person's. */
const calledOff: Say = async ({ db, now }, { kept, other }) => {
  const decided = alias(interviews, "decided");
  const companies = await db
    .selectDistinct({ name: organizations.name })
    .from(interviews)
    .innerJoin(organizations, eq(organizations.id, interviews.organizationId))
    .innerJoin(
      decided,
      and(eq(decided.organizationId, organizations.id), inArray(decided.candidateId, [kept.id, other.id])),
    )
    .innerJoin(
      feedback,
      and(eq(feedback.interviewId, decided.id), eq(feedback.deciding, true), ne(feedback.decision, "Pending")),
    )
    .where(
      and(
        or(interviewsToCome(kept.id, now), interviewsToCome(other.id, now)),
        lt(interviews.createdAt, feedback.submittedAt),
      ),
    )
    .orderBy(organizations.name);
  return companies.map(
    ({ name }) => `${name} has decided on one record since it invited the other. That interview is canceled.`,
  );
};

const twiceInvited: Say = async ({ db, now }, { kept, other }) => {
  const companies = await db
    .select({ name: organizations.name })
    .from(interviews)
    .innerJoin(organizations, eq(organizations.id, interviews.organizationId))
    .where(and(inArray(interviews.candidateId, [kept.id, other.id]), openInterviews(now)))
    .groupBy(organizations.id)
    .having(sql`count(distinct ${interviews.candidateId}) = 2`)
    .orderBy(organizations.name);
  return companies.map(({ name }) => `${name} has an open interview with each record. Both stay open.`);
};

const ofTheirs = through(feedback.interviewId, interviews);

export const INTERVIEW_RULES: TableRule[] = rulesFor(tables, {
  interviews: {
    beforeErasure: tellPanelsOfErasure,
    erase: "delete",
    download: {
      file: "interviews",
      rows: (person, _, copy) =>
        and(rowsOf(interviews, person), copy !== "school" ? eq(interviews.withheld, false) : undefined),
      columns: {
        organizationId: ORGANIZATION,
        ...shown(
          "id",
          "role",
          "status",
          "withheld",
          "weekdays",
          "skippedDates",
          "startHour",
          "endHour",
          "durationMinutes",
        ),
        ...shown("timeZone", "meetingUrl", "createdAt", "offeredAt", "round", "lastSlotAt", "bookedAt", "startsAt"),
        ...shown("candidateZone", "sequence", "lastNoticeAt", "endedAt", "endedBy", "endNote"),
        ...withheld("candidateId", "interviewerId", "requirementId"),
      },
    },
    merge: {
      by: interviews.candidateId,
      label: "Interviews",
      settle: async (scope, pair) => [...(await twiceInvited(scope, pair)), ...(await calledOff(scope, pair))],
    },
    activity: {
      of: [interviews.candidateId, "candidateId"],
      times: [interviews.offeredAt, interviews.startsAt],
      ongoing: openInterviews,
    },
    history: invited,
  },
  feedback: {
    ...partOf(interviews),
    download: {
      file: "interview-feedback",
      rows: (person, _, copy) => and(ofTheirs(person), copy !== "school" ? eq(feedback.deciding, true) : undefined),
      columns: {
        ...shown("interviewId", "decision", "deciding", "submittedAt"),
        ...{ ratings: "confidential", comments: "confidential", newMeeting: "confidential" },
        ...withheld("authorId", "handedToId"),
      },
    },
    history: judged,
  },
  attendances: {
    ...partOf(interviews),
    download: { leftOutBecause: "repeats their interviews" },
    merge: { by: attendances.personId, obstacles: overlappingInterviews },
  },
  interviewColleagues: { ...partOf(interviews), download: { leftOutBecause: "about other people" } },
  feedbackDrafts: { ...partOf(interviews), download: { leftOutBecause: "an interviewer's own jottings" } },
});
