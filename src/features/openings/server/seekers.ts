import type { SQL } from "drizzle-orm";
import { and, eq, gt, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import { interviews } from "~/features/interviews/server/tables";
import { QUIET_AFTER_DAYS } from "~/features/openings/labels";
import { followUps, offers } from "~/features/placements/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { DAY_MS } from "~/platform/durations";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { jobApplications, jobClaims, leads } from "./tables";

/** The outcomes count a job until then. */
const SEARCH_DAYS = 180;

/** A condition on a current seat joined to its person: a recent graduate who wants a job in the field, and has none. */
export function isSeekingWork(now: Date): SQL | undefined {
  const gaveUp = sql`(select answer from ${followUps} where candidate_id = ${candidates.id} and answer is not null
    order by answered_at desc limit 1) = 'not_seeking'`;
  return and(
    eq(enrolments.status, "graduated"),
    gt(enrolments.endedAt, new Date(+now - SEARCH_DAYS * DAY_MS)),
    sql`${enrolments.seeksWork} is not false and ${candidates.stage} not in ('hired', 'withdrew', 'rejected') and (${gaveUp}) is not true`,
  );
}

/** For each of these graduations that has been followed by nothing for a while: for how many days. */
export async function daysOfSilence(scope: Scope, enrolmentIds: string[]): Promise<Map<string, number>> {
  const { db, now } = scope;
  const { rows } = await db.execute<{ id: string; last: number }>(sql`
    select seat.id, extract(epoch from greatest(seat.ended_at, max(at)))::float8 * 1000 as last
    from ${enrolments} seat left join (
      select candidate_id, applied_at as at from ${jobApplications}
      union all select candidate_id, greatest(noted_at, interviews_on[cardinality(interviews_on)]) from ${leads}
      union all select candidate_id, case when state = 'waiting' then ${now} else claimed_at end from ${jobClaims}
      union all select candidate_id, case when ended_at is null then starts_at else booked_at end from ${interviews}
      union all select candidate_id, made_at from ${offers}) moves using (candidate_id)
    where ${isAnyOf(sql`seat.id`, enrolmentIds)} group by seat.id`);
  const silences = rows.map(({ id, last: at }): [string, number] => [id, Math.floor((+now - at) / DAY_MS)]);
  return new Map(silences.filter(([, days]) => days >= QUIET_AFTER_DAYS));
}
