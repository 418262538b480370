import { type SQL, sql } from "drizzle-orm";
import { cohorts } from "~/features/school/server/tables";
import { enrolments } from "~/features/training/server/tables";

/** The chosen seats, each with its `began_on` and `left_on`. Whoever left before their cohort's first day never began. */
export const begunSeats = (timeZone: string, chosen: SQL): SQL => sql`
  select *, greatest(starts_on, least(enrolled_on, ends_on, left_on)) as began_on
  from (
    select seat.id, candidate_id, seat.programme_id, cohort_id, status, ended_at, starts_on, ends_on,
      (enrolled_at at time zone ${timeZone})::date as enrolled_on, (ended_at at time zone ${timeZone})::date as left_on
    from ${enrolments} seat join ${cohorts} cohort on cohort.id = cohort_id where ${chosen} offset 0) seats
  where coalesce(left_on, 'infinity') >= starts_on`;
