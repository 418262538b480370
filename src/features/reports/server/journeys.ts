import { type SQL, sql } from "drizzle-orm";
import { stageEvents } from "~/features/candidates/server/tables";
import { placements } from "~/features/placements/server/tables";
import { enrolments } from "~/features/training/server/tables";
import type { Selection } from "./filters";

/** A condition on stage events. Ending a job takes its event back, but the person was hired all the same. */
export const EVENT_COUNTS: SQL = sql`(undone_at is null or stage = 'hired' and cause_id in (
  select coalesce(offer_id, id) from ${placements} where ending = 'ended' and in_field))`;

/** A condition on `candidate_id`: they enrolled in the chosen cohort or campus, if there is one, and that was not taken back. */
export function ofCohort({ inCohorts }: Selection): SQL {
  if (!inCohorts) return sql`true`;
  return sql`candidate_id in (
    select candidate_id from ${stageEvents} where ${inCohorts(sql`cohort_id`)} and undone_at is null
    except select candidate_id from ${enrolments} where ${inCohorts(sql`cohort_id`)} group by 1 having bool_and(status = 'released'))`;
}

/** A hire is dated by the job's start, which may be years before the person came to the school. */
const FIRST_STEP = sql`coalesce(min(at) filter (where stage <> 'hired'), min(at))`;

/** One row per person and programme whose first step is in the period, with `aggregates` of their stage events. */
export function journeys(selection: Selection, aggregates: SQL): SQL {
  return sql`
    select candidate_id, programme_id, ${aggregates}
    from ${stageEvents}
    where ${EVENT_COUNTS} and ${selection.inProgramme(sql`programme_id`)} and ${ofCohort(selection)}
    group by candidate_id, programme_id
    having ${selection.instantInPeriod(FIRST_STEP)}`;
}
