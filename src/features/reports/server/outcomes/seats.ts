import { type SQL, sql } from "drizzle-orm";
import { followUps, placements } from "~/features/placements/server/tables";
import { OUTCOMES, type Outcome, type OutcomeGroup } from "~/features/reports/outcomes/labels";
import type { Selection } from "~/features/reports/server/filters";
import { cohorts } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";

const eachOutcome = (Object.keys(OUTCOMES) as Outcome[]).map((outcome) => [outcome, sql`outcome = ${outcome}`]);

/** Conditions on `seats`. A figure and the list that it opens to use the same one, so they cannot disagree. */
export const GROUP_RULES: Record<OutcomeGroup, SQL> = {
  everybody: sql`true`,
  counted: sql`counted`,
  graduates: sql`status = 'graduated'`,
  not_seeking: sql`status = 'graduated' and not job_seeker`,
  job_seekers: sql`job_seeker`,
  employed180: sql`employed180`,
  employed90: sql`employed90`,
  pay_reported: sql`pay is not null`,
  ...(Object.fromEntries(eachOutcome) as Record<Outcome, SQL>),
};

/** The cohorts that the filters select, as `chosen`. Unless asked for by id, one that has not begun is left out. */
function chosenCohorts({ cohortId, inCohorts, today, inProgramme, dayInPeriod }: Selection): SQL {
  return sql`
    select *, ends_on >= ${today}
      and not exists (select from ${enrolments} where cohort_id = ${cohorts.id} and status = 'graduated') as running
    from ${cohorts}
    where ${inProgramme(sql`programme_id`)} and ${dayInPeriod(sql`ends_on`)}
      and ${inCohorts?.(cohorts.id) ?? sql`true`} and ${cohortId ? sql`true` : sql`starts_on <= ${today}`}`;
}

/** A job counts on a day if it had begun and not ended. Until that day has come, it must have begun and still stand. */
function heldOn(days: number, today: string): SQL {
  const day = sql`(left_on + ${days}::int)`;
  return sql`(job.starts_on <= least(${day}, ${today}::date) and (job.ending is null or job.ended_on >= ${day}))`;
}

/** A move releases the seat, but must not take somebody who held it on the last refund date out of the rate. */
function movedLate(timeZone: string): SQL {
  return sql`((enrolled_at at time zone ${timeZone})::date <= last_refund_on
    and (ended_at at time zone ${timeZone})::date > last_refund_on
    and exists (select from ${enrolments} next
      where next.candidate_id = seat.candidate_id and next.cohort_id <> seat.cohort_id and next.enrolled_at = seat.ended_at))`;
}

/** A `with` clause that defines `chosen`, and `enrolled`: a row per enrolment in those cohorts. */
function withEnrolled(selection: Selection): SQL {
  const { cohortId, timeZone } = selection;
  return sql`with chosen as materialized (${chosenCohorts(selection)}),
    enrolled as (
      select seat.id, candidate_id, seat.programme_id, cohort_id, seeks_work, last_refund_on,
        replace(status, 'released', 'moved') as status,
        status in ('enrolled', 'graduated', 'not_completed')
          or (ended_at at time zone ${timeZone})::date > last_refund_on as counted,
        (ended_at at time zone ${timeZone})::date as left_on,
        status = 'graduated' and seeks_work is not false as job_seeker,
        ${cohortId ? sql`true` : sql`not running`} as pooled
      from ${enrolments} seat join chosen on chosen.id = cohort_id
      where status <> 'released' or ${movedLate(timeZone)})`;
}

/** Selects `candidate_id`, `programme_id` and `graduated` of those whose training is over, whenever it ended. */
export function finishers(selection: Selection): SQL {
  return sql`${withEnrolled({ ...selection, dayInPeriod: () => sql`true` })}
    select candidate_id, programme_id, bool_or(status = 'graduated') as graduated
    from enrolled where pooled and counted and status <> 'enrolled'
    group by candidate_id, programme_id`;
}

/** Adds `seats` to `withEnrolled`: each enrolment with how it turned out. */
export function withSeats(selection: Selection): SQL {
  const { today } = selection;
  return sql`${withEnrolled(selection)},
    jobs as (
      select enrolled.id as seat_id, job.id, in_field, employment_type, yearly_pay_cents, starts_on,
        ${heldOn(180, today)} as held,
        in_field and ${heldOn(90, today)} as held90,
        ending is null or starts_on > left_on + 180 as ahead
      from enrolled join ${placements} job using (candidate_id)
      where job_seeker and ending is distinct from 'never_started'),
    best as (
      select distinct on (seat_id) *,
        bool_or(held90) over (partition by seat_id) as employed90,
        bool_or(ahead and in_field) over (partition by seat_id) as starts_later
      from jobs
      order by seat_id, held desc, in_field desc, employment_type = 'full_time' desc, employment_type = 'part_time',
        starts_on desc, id),
    seats as (
      select enrolled.*,
        coalesce(held and in_field, false) as employed180,
        coalesce(employed90, false) as employed90,
        case when held then best.id end as job_id,
        case when held and in_field then yearly_pay_cents end as pay,
        case
          when not job_seeker then null
          when held and not in_field then 'out_of_field'
          when held then replace(employment_type, 'apprenticeship', 'contract')
          when asked.answer = 'not_seeking' then 'stopped'
          when asked.answer = 'seeking' or starts_later then 'seeking'
          else 'unknown'
        end as outcome
      from enrolled
        left join best on seat_id = enrolled.id
        left join ${followUps} asked on (asked.candidate_id, asked.cohort_id) = (enrolled.candidate_id, enrolled.cohort_id)
          and asked.day = case when left_on + 180 <= ${today}::date then 180 else 90 end)`;
}
