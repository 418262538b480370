import type { SQL } from "drizzle-orm";
import { and, eq, isNull, not, or, sql } from "drizzle-orm";
import { cohortWithin } from "~/features/accounts/server/reach";
import { readStaff } from "~/features/accounts/server/staff";
import { candidateName, candidates } from "~/features/candidates/server/tables";
import { BARRIERS } from "~/features/coaching/labels";
import { caseloadQuery, coachedStudent } from "~/features/coaching/schemas";
import { tasks } from "~/features/desk/server/tables";
import { daysOfSilence, isSeekingWork } from "~/features/openings/server/seekers";
import { cohorts } from "~/features/school/server/tables";
import { readAttendance } from "~/features/training/server/attendance/hours";
import { findConcernsIn } from "~/features/training/server/marks";
import { enrolments, isCurrentSeat } from "~/features/training/server/tables";
import { idsOf, perCandidate } from "~/platform/grouping";
import { listOf } from "~/platform/lists";
import { may } from "~/platform/permissions";
import { isAnyOf } from "~/platform/server/database/bulk";
import { matchesFolded } from "~/platform/server/database/listing";
import { procedure } from "~/platform/server/procedure";
import { formatDate } from "~/platform/time";
import { isCoach } from "./coaches";
import { absenceQuestions } from "./tables";

type Question = typeof absenceQuestions.$inferSelect;

/** Whoever has spoken up comes first, then whoever has gone quiet, then those with the most signs of slipping. */
function needOf(
  raised: Question[],
  concerns: string[],
  silentDays?: number,
): { rank: number; reasons: string[]; said: string | null } {
  const answers = raised.flatMap(({ barrier, day }) =>
    barrier ? `${BARRIERS[barrier]} kept them away on ${formatDate(day)}` : [],
  );
  const quiet = [
    ...(answers.length === 0 && raised.length > 0 ? ["No answer after repeated absences"] : []),
    ...(silentDays ? [`Nothing in their job search for ${silentDays} days`] : []),
  ];
  return {
    rank: (answers.length > 0 ? 200 : 0) + (quiet.length > 0 ? 100 : 0) + concerns.length + (silentDays ?? 0) / 1000,
    reasons: [...answers, ...quiet, ...concerns],
    said: raised.findLast(({ words }) => words)?.words ?? null,
  };
}

export const listCaseload = procedure({
  access: ["notes.coaching"],
  route: "GET /caseload",
  summary: "List a coach's students, by who needs them most and why",
})
  .input(caseloadQuery)
  .output(listOf(coachedStudent))
  .handler(async ({ input: { whose, cohortId, q, page, pageSize }, context }) => {
    const { db, actor } = context;
    const coaches = (await readStaff(context)).filter(isCoach);
    const open = await db
      .select({ question: absenceQuestions, assigneeId: tasks.assigneeId })
      .from(absenceQuestions)
      .innerJoin(tasks, and(eq(tasks.id, absenceQuestions.taskId), isNull(tasks.doneAt)))
      .orderBy(absenceQuestions.day);
    const askedOf = (rows: typeof open): SQL =>
      isAnyOf(
        candidates.id,
        rows.map(({ question }) => question.candidateId),
      );
    const whoseIs = {
      mine: or(eq(candidates.ownerId, actor.id), askedOf(open.filter(({ assigneeId }) => assigneeId === actor.id))),
      none: or(isNull(candidates.ownerId), not(isAnyOf(candidates.ownerId, idsOf(coaches)))),
      all: undefined,
    }[whose];
    const rows = await db
      .select({
        id: candidates.id,
        name: candidateName,
        ownerId: candidates.ownerId,
        seatId: enrolments.id,
        // Whoever else is listed without being enrolled is there because they seek work.
        seeking: sql<
          boolean | null
        >`case when ${askedOf(open)} then ${isSeekingWork(context.now)} else ${enrolments.status} <> 'enrolled' end`,
        cohortId: enrolments.cohortId,
      })
      .from(enrolments)
      .innerJoin(candidates, eq(candidates.id, enrolments.candidateId))
      .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
      .where(
        and(
          or(
            eq(enrolments.status, "enrolled"),
            // In this order, or the current seat is looked up for everybody who ever had one.
            sql`case when ${and(or(askedOf(open), isSeekingWork(context.now)), eq(enrolments.programmeId, candidates.programmeId))} then ${isCurrentSeat} end`,
          ),
          ...[
            isNull(candidates.erasedAt),
            cohortWithin(actor, cohorts.id),
            whoseIs,
            matchesFolded(candidates.searchText, q),
          ],
          cohortId ? eq(cohorts.id, cohortId) : undefined,
        ),
      )
      .orderBy(candidates.sortName, candidates.id);
    const theirs = await db
      .select()
      .from(cohorts)
      .where(isAnyOf(cohorts.id, [...new Set(rows.map((row) => row.cohortId))]));
    // Grades are not part of coaching's permission.
    const concerns = await findConcernsIn(context, may(actor, "cohorts.read") ? theirs : []);
    const silences = await daysOfSilence(
      context,
      rows.flatMap(({ seeking, seatId }) => (seeking ? seatId : [])),
    );
    const raisedFor = perCandidate(open.map(({ question }) => question));
    const ranked = [...new Map(rows.map((row) => [row.id, row])).values()]
      .map((row) => ({
        ...row,
        ...needOf(raisedFor(row.id), concerns.get(row.cohortId)?.get(row.id) ?? [], silences.get(row.seatId)),
      }))
      .sort((a, b) => b.rank - a.rank);
    const shown = ranked.slice((page - 1) * pageSize, page * pageSize);
    const attendance = await readAttendance(
      context,
      shown.map(({ id, seatId }) => ({ id: seatId, candidateId: id })),
    );
    const items = shown.map((row) => ({
      ...row,
      cohort: theirs.find(({ id }) => id === row.cohortId)?.name ?? "",
      seeking: row.seeking === true,
      coach: coaches.find(({ id }) => id === row.ownerId)?.name ?? null,
      attendancePercent: attendance.get(row.seatId)?.percent ?? null,
      taskId: raisedFor(row.id)[0]?.taskId ?? null,
    }));
    return { items, total: ranked.length };
  });
