import { eq, isNotNull, type SQL, sql } from "drizzle-orm";
import { attempts } from "~/features/assessments/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { Standing } from "~/features/training/moodle/enrolment-rules";
import { cohorts, enrolments, moodleAdditions, programmes } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { schoolToday } from "~/platform/server/settings";

// These expressions are about one row of `candidates` and one of `programmes`.

/** Null for somebody who never had a seat in the programme. */
function claimBySeat(today: string): SQL {
  return sql`(
    select case when seat.status in ('withdrawn', 'deferred') then 'none'
      when seat.status = 'enrolled' and cohort.ends_on >= ${today} then 'due' else 'finished' end
    from ${enrolments} seat join ${cohorts} cohort on cohort.id = seat.cohort_id
    where seat.candidate_id = candidates.id and seat.programme_id = programmes.id and seat.status <> 'released'
    order by seat.status = 'enrolled' desc, seat.enrolled_at desc, seat.ended_at desc limit 1)`;
}

const passedOrAdded = sql`exists (
    select from ${attempts} attempt where attempt.candidate_id = candidates.id and attempt.programme_id = programmes.id
      and attempt.passed and attempt.set_aside_at is null
  ) or exists (
    select from ${moodleAdditions} added where added.candidate_id = candidates.id and added.programme_id = programmes.id
  )`;

function claim(today: string): SQL<Standing["claim"]> {
  return sql`coalesce(${claimBySeat(today)}, case when ${passedOrAdded} then 'due' else 'none' end)`;
}

/** A filter on `candidates`: their address is confirmed, and they belong in some programme's course. */
export async function dueAnAccount(scope: Scope, only?: "withSeat"): Promise<SQL> {
  const today = await schoolToday(scope);
  const due = sql`${only ? claimBySeat(today) : claim(today)} = 'due'`;
  return sql`(${isNotNull(candidates.emailConfirmedAt)}
    and exists (select from ${programmes} where programmes.moodle_course_id is not null and ${due}))`;
}

export async function readStandings(scope: Scope, candidateId: string): Promise<Standing[]> {
  return scope.db
    .select({ programmeId: programmes.id, courseId: programmes.moodleCourseId, claim: claim(await schoolToday(scope)) })
    .from(programmes)
    .innerJoin(candidates, eq(candidates.id, candidateId))
    .orderBy(programmes.position);
}
