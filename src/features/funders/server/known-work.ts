// What is known of somebody's work in a quarter. The report and the questions both go by this.
import { type SQL, sql } from "drizzle-orm";
import { followUps } from "~/features/placements/server/tables";
import { enrolments } from "~/features/training/server/tables";
import { jobProofs, quartersWithoutWork } from "./tables";

export const quarterOf = (day: SQL, after = 0): SQL =>
  sql`(date_trunc('quarter', (${day})::timestamp) + make_interval(months => ${3 * after}))::date`;

export const lastDayOf = (quarter: SQL): SQL => sql`((${quarter} + interval '3 months')::date - 1)`;

/** A condition on a placement named `job`: it was held on a day of the quarter that has come. */
export const heldIn = (quarter: SQL, today: string): SQL =>
  sql`(job.ending is distinct from 'never_started' and ${quarter} <= ${today}::date
    and job.starts_on <= least(${lastDayOf(quarter)}, ${today}::date) and (job.ending is null or job.ended_on >= ${quarter}))`;

/** The employer itself made an offer here. */
export const JOB_IS_PROVEN: SQL = sql`(job.source = 'offer' or job.evidence is not null)`;

export const PROOF_WAITS: SQL = sql`(${jobProofs.acceptedAt} is null and ${jobProofs.declinedAt} is null)`;

/**
 * Selects `candidate_id` and `quarter`. A graduate's follow-up speaks of the day on which they answered it. A no from
 * before the quarter's last two weeks holds only until the quarter is over.
 */
export const saidNoWork = (timeZone: string, today: string): SQL => sql`
  select candidate_id, quarter from ${quartersWithoutWork}
  where ${lastDayOf(sql`quarter`)} >= ${today}::date or ${lastDayOf(sql`quarter`)} - (at at time zone ${timeZone})::date < 14
  union all select candidate_id, ${quarterOf(sql`case when source = 'graduate' then (answered_at at time zone ${timeZone})::date
    else (ended_at at time zone ${timeZone})::date + day end`)}
  from ${followUps} join ${enrolments} using (candidate_id, cohort_id)
  where answer in ('seeking', 'not_seeking') and status = 'graduated'`;
