import { eq, isNotNull, type SQL, sql } from "drizzle-orm";
import { attempts } from "~/features/assessments/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { Standing } from "~/features/moodle/enrolment-rules";
import { cohorts, programmes } from "~/features/school/server/tables";
import { currentSeatId, enrolments } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { schoolToday } from "~/platform/server/settings";
import { moodleAdditions } from "./tables";

// Each of these selects `candidate_id` and `programme_id`.

function dueBySeat(today: string): SQL {
  return sql`select seat.candidate_id, seat.programme_id from ${enrolments} seat join ${cohorts} cohort on cohort.id = seat.cohort_id
    where seat.status = 'enrolled' and cohort.ends_on >= ${today}`;
}

/** They passed, or an admin added them, and they never had a seat in the programme. */
const dueWithoutSeat = sql`select * from (
    select candidate_id, programme_id from ${attempts} where passed and set_aside_at is null
    union all select candidate_id, programme_id from ${moodleAdditions}
  ) earned where not exists (
    select from ${enrolments} seat
    where seat.candidate_id = earned.candidate_id and seat.programme_id = earned.programme_id and seat.status <> 'released'
  )`;

/** About one row of `candidates` and one of `programmes`. */
function claim(today: string): SQL<Standing["claim"]> {
  const among = (due: SQL): SQL =>
    sql`exists (select from (${due}) due where due.candidate_id = candidates.id and due.programme_id = programmes.id)`;
  return sql`case when ${among(dueBySeat(today))} or ${among(dueWithoutSeat)} then 'due' else coalesce((
    select case when seat.status in ('withdrawn', 'deferred') then 'none' else 'finished' end from ${enrolments} seat
    where seat.id = ${currentSeatId(sql`candidates.id`, sql`programmes.id`)}), 'none') end`;
}

/** A filter on `candidates`: their address is confirmed, and they belong in some programme's course. */
export async function dueAnAccount(scope: Scope, only?: "withSeat" | "withoutSeat"): Promise<SQL> {
  const among = (
    due: SQL,
  ): SQL => sql`exists (select from (${due}) due join ${programmes} on programmes.id = due.programme_id
    where due.candidate_id = candidates.id and programmes.moodle_course_id is not null)`;
  const [seated, unseated] = [among(dueBySeat(await schoolToday(scope))), among(dueWithoutSeat)];
  const due = {
    withSeat: seated,
    withoutSeat: sql`${unseated} and not ${seated}`,
    any: sql`(${seated} or ${unseated})`,
  };
  return sql`(${isNotNull(candidates.emailConfirmedAt)} and ${due[only ?? "any"]})`;
}

export async function readStandings(scope: Scope, candidateId: string): Promise<Standing[]> {
  return scope.db
    .select({ programmeId: programmes.id, courseId: programmes.moodleCourseId, claim: claim(await schoolToday(scope)) })
    .from(programmes)
    .innerJoin(candidates, eq(candidates.id, candidateId))
    .orderBy(programmes.position);
}
