import { eq, type SQL, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import { outsideCredentials } from "~/features/credentials/server/tables";
import type { FunderGroup } from "~/features/funders/labels";
import type { FunderFilters } from "~/features/funders/report-schemas";
import type { Grant } from "~/features/funders/schemas";
import { placements } from "~/features/placements/server/tables";
import { type Selection, selectionOf } from "~/features/reports/server/filters";
import { cohorts, measures, programmes } from "~/features/school/server/tables";
import { readStandards } from "~/features/training/server/attendance/hours";
import { attendanceMarks, cohortEvents, enrolments, grades } from "~/features/training/server/tables";
import type { Scope } from "~/platform/server/context";
import { invalid } from "~/platform/server/errors";
import { fundedBy } from "./charges";
import { readGrants } from "./grants";
import { heldIn, JOB_IS_PROVEN, lastDayOf, quarterOf, saidNoWork } from "./known-work";
import { begunSeats } from "./seat-days";
import { exclusions } from "./tables";

/** Conditions on `participants`. A figure and the list that it opens to use the same one. */
export const GROUP_RULES: Record<FunderGroup, SQL> = {
  served: sql`served`,
  exited: sql`exited`,
  completed: sql`exited and status = 'graduated'`,
  attended: sql`served and (candidate_id, participants.programme_id) in (select candidate_id, programme_id from attended where minutes > 0)`,
  in_training: sql`served and not excluded`,
  credential_due: sql`exited and not excluded`,
  due_q2: sql`q2 is not null`,
  due_q4: sql`q4 is not null`,
  earnings: sql`earnings is not null`,
  unknown_q2: sql`gap2`,
  unknown_q4: sql`gap4`,
  unproven: sql`coalesce(unproven2, unproven4) is not null`,
  excluded: sql`excluded`,
};

export interface Participants {
  /** A `with` clause that defines `participants`, a row per seat, `attended`, a row per mark that counts, and `gaps`. */
  clause: SQL;
  selection: Selection;
  grant: Grant | undefined;
}

const WAS_MOVED = sql`(candidate_id, ended_at) in (select candidate_id, enrolled_at from ${enrolments} where moved_from_id is not null)`;

/** A seat that somebody was moved from counts for the days that they had it. */
async function spells(
  scope: Scope,
  { timeZone, inProgramme, inCohorts }: Selection,
  grant: Grant | undefined,
): Promise<SQL> {
  const funded = grant
    ? sql`(candidate_id, programme_id) in (${await fundedBy(scope, grant)})
      and starts_on <= ${grant.endsOn} and coalesce(left_on, 'infinity') >= ${grant.startsOn}`
    : sql`true`;
  const chosen = sql`${inProgramme(sql`seat.programme_id`)} and ${inCohorts?.(sql`cohort_id`) ?? sql`true`}
    and (status <> 'released' or ${WAS_MOVED})`;
  return sql`select *, status in ('graduated', 'not_completed', 'withdrawn') as is_exit
    from (${begunSeats(timeZone, chosen)}) begun where ${funded}`;
}

function timed({ dayInPeriod, today }: Selection, { from, to }: FunderFilters): SQL {
  // Without a last day, the period ends with the quarter that has begun.
  const due = (quarter: SQL): SQL => sql`case when is_exit and not excluded and ${dayInPeriod(lastDayOf(quarter))}
    and ${to ? sql`true` : sql`${quarter} <= ${today}`} then ${quarter} end`;
  return sql`
    select *, is_exit and ${dayInPeriod(sql`left_on`)} as exited, ${due(sql`second`)} as q2, ${due(sql`fourth`)} as q4,
      began_on <= least(${to ?? null}::date, ${today}::date) and coalesce(left_on, ${today}::date) >= ${from ?? "-infinity"}::date as present
    from (
      select spells.*, left_out.candidate_id is not null as excluded,
        ${quarterOf(sql`left_on`, 2)} as second, ${quarterOf(sql`left_on`, 4)} as fourth
      from spells left join ${exclusions} left_out using (candidate_id, programme_id) offset 0) dated`;
}

/** One proven job is enough. Pay for a part of the quarter is by its days, and a job that a merge left twice counts once. */
function workIn(quarter: SQL, today: string): SQL {
  const last = lastDayOf(quarter);
  return sql`
    select id, case when not bool_or(proven) then min(job_id)::uuid end as unproven,
      case when count(pay) = count(*) then round(sum(pay)) end as earnings
    from (
      select seat.id, bool_or(${JOB_IS_PROVEN}) as proven, min(job.id::text collate "C") as job_id,
        max(yearly_pay_cents::float8 / 4
          * (least(job.ended_on, ${last}) - greatest(job.starts_on, ${quarter}) + 1) / (${last} - ${quarter} + 1)) as pay
      from seats seat join ${placements} job using (candidate_id) where ${heldIn(quarter, today)}
      group by seat.id, job.starts_on, lower(employer_name)) jobs
    group by id`;
}

async function learning(scope: Scope, { instantInPeriod, dayInPeriod }: Selection): Promise<SQL> {
  const standardsOf = await readStandards(scope);
  const forgiving = (await scope.db.select().from(programmes))
    .map(({ id }) => id)
    .filter((id) => standardsOf(id).excused === "attended");
  return sql`
    sessions as materialized (
      select session.id, cohort_id, start, round(extract(epoch from "end" - start) / 60)::int as length,
        cohort.programme_id = any(${sql.param(forgiving)}::uuid[]) and start <= ${scope.now} as counts_excused
      from ${cohortEvents} session join ${cohorts} cohort on cohort.id = cohort_id
      where session.canceled_at is null and ${instantInPeriod(sql`start`)}),
    attended as not materialized (
      select candidate_id, programme_id, minutes
      from (select candidate_id, cohort_id, start, greatest(0, length - coalesce(minutes_missed, 0)) as minutes
          from ${attendanceMarks} join sessions on sessions.id = event_id
          where replaced_at is null and (status in ('present', 'late') or (status = 'excused' and counts_excused)) offset 0) marks
        join (select candidate_id, cohort_id, programme_id,
            max(coalesce(ended_at + case when status = 'released' then interval '0' else interval '12 hours' end, 'infinity')) as until
          from seats where present group by 1, 2, 3) held using (candidate_id, cohort_id)
      where start < until),
    certified as (
      select seat.id, min(name) as credential, bool_or(${dayInPeriod(sql`earned_on`)} and earned_on <= coalesce(left_on, 'infinity')) as is_gain
      from seats seat join ${outsideCredentials} using (candidate_id)
        left join (select candidate_id, earlier.programme_id, min(starts_on) as first_on
          from ${enrolments} earlier join ${cohorts} cohort on cohort.id = cohort_id
          where status = 'deferred' or (status = 'released' and ${WAS_MOVED}) group by 1, 2) chain using (candidate_id, programme_id)
      where confirmed_at is not null and earned_on between least(began_on, first_on) and coalesce(left_on + interval '1 year', 'infinity')
      group by seat.id)`;
}

/** A condition on `seat`. It is asked only of those with no other gain, and so goes by the index. */
async function gainedGrade(scope: Scope, { instantInPeriod, timeZone }: Selection): Promise<SQL> {
  const standardsOf = await readStandards(scope);
  const skills = await scope.db.select().from(measures).where(eq(measures.kind, "skill"));
  const passing = Object.fromEntries(
    skills.map(({ id, programmeId }) => [programmeId + id, standardsOf(programmeId).behindGrade]),
  );
  return sql`exists (select from ${grades} where candidate_id = seat.candidate_id and replaced_at is null
    and value >= (${JSON.stringify(passing)}::jsonb ->> (seat.programme_id::text || measure_id))::float8 and ${instantInPeriod(sql`recorded_at`)}
    and (recorded_at at time zone ${timeZone})::date between began_on and coalesce(left_on, 'infinity'))`;
}

export async function participantsOf(scope: Scope, filters: FunderFilters): Promise<Participants> {
  const selection = await selectionOf(scope, filters);
  const { today, timeZone } = selection;
  const grant = filters.grantId ? (await readGrants(scope)).find(({ id }) => id === filters.grantId) : undefined;
  if (filters.grantId && !grant) throw invalid("grantId", "There is no such grant.");
  const isIdle = (quarter: "q2" | "q4"): SQL => sql.raw(`coalesce(${quarter} = any(quarters), false)`);
  const askable = sql`gone.id is null`;
  const clause = sql`with spells as (${await spells(scope, selection, grant)}),
    seats as materialized (
      select *, present and row_number() over (partition by candidate_id, programme_id order by present desc, began_on desc, id) = 1 as served
      from (${timed(selection, filters)}) timed where present or q2 is not null or q4 is not null),
    no_work as materialized (
      select candidate_id, array_agg(quarter) as quarters from (${saidNoWork(timeZone, today)}) said
      where ${selection.dayInPeriod(lastDayOf(sql`quarter`))} group by candidate_id),
    ${await learning(scope, selection)},
    participants as materialized (
      select seat.id, seat.candidate_id, seat.programme_id, cohort_id, status, began_on, left_on, served, exited, excluded, q2, q4,
        credential,
        case when not served then null when exited and status = 'graduated' then 'graduation' when is_gain then 'credential'
          when ${await gainedGrade(scope, selection)} then 'grade' end as gain,
        work2.id is not null as employed2, work4.id is not null as employed4, work2.earnings,
        ${isIdle("q2")} as idle2, ${isIdle("q4")} as idle4,
        coalesce(q2 <= ${today}::date and work2.id is null and not ${isIdle("q2")} and ${askable}, false) as gap2,
        coalesce(q4 <= ${today}::date and work4.id is null and not ${isIdle("q4")} and ${askable}, false) as gap4,
        case when ${askable} then work2.unproven end as unproven2, case when ${askable} then work4.unproven end as unproven4
      from seats seat
        left join certified on certified.id = seat.id
        left join (${workIn(sql`q2`, today)}) work2 on work2.id = seat.id
        left join (${workIn(sql`q4`, today)}) work4 on work4.id = seat.id
        left join no_work on no_work.candidate_id = seat.candidate_id
        left join (select id from ${candidates} where email is null union select candidate_id from ${exclusions}) gone on gone.id = seat.candidate_id),
    gaps as (
      select candidate_id, q2 as quarter, null::uuid as placement_id from participants where gap2
      union select candidate_id, q4, null from participants where gap4
      union select candidate_id, null, unproven2 from participants where unproven2 is not null
      union select candidate_id, null, unproven4 from participants where unproven4 is not null)`;
  return { clause, selection, grant };
}
