import { and, desc, eq, gte, inArray, isNull, type SQL, sql } from "drizzle-orm";
import { zoneOfCohort } from "~/features/school/server/campuses";
import { campuses, cohorts } from "~/features/school/server/tables";
import { attendanceOf } from "~/features/training/attendance/rules";
import { type OwnAttendance, ownTerm } from "~/features/training/attendance/schemas";
import type { EventRow } from "~/features/training/server/tables";
import { attendanceMarks, cohortEvents, enrolments } from "~/features/training/server/tables";
import type { ActorScope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { addDays, dateIn } from "~/platform/time";
import { written } from "~/platform/words";
import { instantAt } from "~/platform/zoned-time";
import { takesCheckIns } from "./check-in";
import { notCanceled, readAttendance, readStandards } from "./hours";

/** From then on the search for a job matters more than the next class. */
const LAST_DAYS = 21;

const ownSeats = ({ actor }: ActorScope, status: "enrolled" | "graduated"): SQL | undefined =>
  and(actor.candidateId ? eq(enrolments.candidateId, actor.candidateId) : sql`false`, eq(enrolments.status, status));

async function attendanceAtGraduation(scope: ActorScope): Promise<OwnAttendance | null> {
  const [seat] = await scope.db
    .select()
    .from(enrolments)
    .where(ownSeats(scope, "graduated"))
    .orderBy(desc(enrolments.endedAt))
    .limit(1);
  return (seat && (await readAttendance(scope, [seat])).get(seat.id)) ?? null;
}

export const getOwnTerm = procedure({
  access: ["student"],
  route: "GET /me/term",
  summary: "Read one's cohort as it stands today: its classes, and one's attendance",
})
  .output(ownTerm)
  .handler(async ({ context }) => {
    const { db, now } = context;
    const seats = await db
      .select()
      .from(enrolments)
      .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
      .leftJoin(campuses, eq(campuses.id, cohorts.campusId))
      .where(ownSeats(context, "enrolled"))
      // A seat in a later program does not take the place of the one that they are in now.
      .orderBy(
        desc(sql`${await schoolToday(context)} between ${cohorts.startsOn} and ${cohorts.endsOn}`),
        desc(enrolments.enrolledAt),
      );
    const [own] = seats;
    if (!own) return { term: null, graduatedWith: await attendanceAtGraduation(context) };
    const {
      enrolments: seat,
      cohorts: { id, name, startsOn, endsOn, programmeId },
      campuses: campus,
    } = own;
    const timeZone = await zoneOfCohort(context, id);
    const today = dateIn(now, timeZone);
    const coming = await db
      .select({ event: cohortEvents, status: attendanceMarks.status })
      .from(cohortEvents)
      .leftJoin(
        attendanceMarks,
        and(
          eq(attendanceMarks.eventId, cohortEvents.id),
          eq(attendanceMarks.candidateId, seat.candidateId),
          isNull(attendanceMarks.replacedAt),
        ),
      )
      .where(
        and(
          inArray(
            cohortEvents.cohortId,
            seats.map((one) => one.cohorts.id),
          ),
          notCanceled,
          gte(cohortEvents.start, instantAt(today, "00:00", timeZone)),
        ),
      )
      .orderBy(cohortEvents.start)
      .limit(20);
    const isToday = ({ event }: { event: EventRow }): boolean => dateIn(event.start, timeZone) === today;
    return {
      graduatedWith: null,
      term: {
        ...{ cohort: name, startsOn, endsOn, timeZone, endsSoon: endsOn <= addDays(today, LAST_DAYS) },
        phase: today < startsOn ? "before" : today > endsOn ? "after" : "during",
        place: campus && [written(campus.name), campus.address].filter(Boolean).join("\n"),
        today: coming.filter(isToday).map(({ event, status }) => ({
          ...event,
          status,
          checkingIn: !status && event.takesRegister && takesCheckIns(event, now),
        })),
        next: coming.find((one) => !isToday(one))?.event ?? null,
        attendance: (await readAttendance(context, [seat])).get(seat.id) ?? attendanceOf([], "left_out"),
        neededToGraduate: (await readStandards(context))(programmeId).graduateAttendance ?? null,
      },
    };
  });
