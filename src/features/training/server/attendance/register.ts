import { and, eq } from "drizzle-orm";
import { users } from "~/features/accounts/server/tables";
import { holdPeople } from "~/features/candidates/server/locks";
import { zoneOfCohort } from "~/features/school/server/campuses";
import { cohorts } from "~/features/school/server/tables";
import type { Register } from "~/features/training/attendance/schemas";
import { byEvent, marksInput, register, savedRegister } from "~/features/training/attendance/schemas";
import { COHORT_STAFF, findCohort, visibleCohorts } from "~/features/training/server/access";
import type { EventRow } from "~/features/training/server/tables";
import { attendanceMarks, cohortEvents } from "~/features/training/server/tables";
import { candidateIdsOf } from "~/platform/grouping";
import type { Permission } from "~/platform/permissions";
import type { ActorScope } from "~/platform/server/context";
import { found, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { notCanceled } from "./hours";
import { isToCome, markRefusal, mayBeMarked, membersOf, recordMarks, wasExpected } from "./marking";
export async function findEvent(
  scope: ActorScope,
  eventId: string,
  all?: Permission,
): Promise<EventRow & { cohort: string }> {
  const event = found(
    await scope.db
      .select()
      .from(cohortEvents)
      .where(and(eq(cohortEvents.id, eventId), notCanceled)),
  );
  return { ...event, cohort: (await findCohort(scope, event.cohortId, all)).name };
}

async function readRegister(scope: ActorScope, event: EventRow & { cohort: string }): Promise<Register> {
  const { db, actor } = scope;
  const [members, timeZone] = [await membersOf(scope, event.cohortId), await zoneOfCohort(scope, event.cohortId)];
  const history = await db
    .select({ mark: attendanceMarks, by: users.name })
    .from(attendanceMarks)
    .leftJoin(users, eq(users.id, attendanceMarks.markedBy))
    .where(eq(attendanceMarks.eventId, event.id))
    .orderBy(attendanceMarks.id);
  const [students, corrections]: [Register["students"], Register["corrections"]] = [[], []];
  for (const member of members) {
    const own = history.filter(({ mark }) => mark.candidateId === member.candidateId);
    const { status = null, minutesMissed = null } = own.find(({ mark }) => !mark.replacedAt)?.mark ?? {};
    if (status || mayBeMarked(member, event))
      students.push({ ...member, expected: wasExpected(member, event), status, minutesMissed });
    corrections.push(
      ...own
        .filter(({ mark }) => mark.corrects)
        .map(({ mark, by }) => ({
          ...mark,
          name: member.name,
          from: own.find((one) => one.mark.id === mark.corrects)?.mark.status ?? null,
          to: mark.status,
          by,
          at: mark.markedAt,
        })),
    );
  }
  const mayMark =
    (await db.$count(cohorts, and(eq(cohorts.id, event.cohortId), visibleCohorts(actor, "cohorts.grade")))) > 0;
  return {
    event,
    timeZone,
    mayMark,
    earlierTimes: event.earlierTimes,
    toCome: isToCome(scope, event, timeZone),
    students,
    corrections: corrections.sort((a, b) => b.id - a.id),
  };
}

export const getRegister = procedure({
  access: COHORT_STAFF,
  route: "GET /cohort-events/{eventId}/attendance",
  summary: "Read a session's register, with every correction",
})
  .input(byEvent)
  .output(register)
  .handler(async ({ input, context }) => readRegister(context, await findEvent(context, input.eventId)));

export const takeRegister = procedure({
  access: ["cohorts.teach"],
  route: "PUT /cohort-events/{eventId}/attendance",
  summary: "Mark people in a session's register. The others' marks stay, and a repeat changes nothing",
  audit: "attendance.marked",
})
  .input(marksInput)
  .output(savedRegister)
  .handler(async ({ input: { eventId, marks }, context }) => {
    const event = await findEvent(context, eventId, "cohorts.grade");
    context.about({ targetId: eventId });
    const sent = new Set(candidateIdsOf(marks));
    await holdPeople(
      context,
      candidateIdsOf(await membersOf(context, event.cohortId)).filter((id) => sent.has(id)),
    );
    const members = new Map((await membersOf(context, event.cohortId)).map((member) => [member.candidateId, member]));
    const toCome = isToCome(context, event, await zoneOfCohort(context, event.cohortId));
    const judged = marks.map((mark) => ({
      ...mark,
      because: markRefusal(mark, members.get(mark.candidateId), event, toCome),
    }));
    const refused = judged.flatMap(({ candidateId, because }) => (because ? { candidateId, because } : []));
    if (refused[0] && refused.length === marks.length) throw invalid("marks", refused[0].because);
    const overruled = await recordMarks(
      context,
      event,
      judged.filter(({ because }) => !because),
      { via: "register", markedBy: context.actor.id },
    );
    return { ...(await readRegister(context, event)), overruled, refused };
  });
