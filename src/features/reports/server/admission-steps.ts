import type { SQL } from "drizzle-orm";
import { eq, sql } from "drizzle-orm";
import { readPlan } from "~/features/admissions/server/steps/plans";
import {
  admissionCases,
  admissionPlans,
  applications,
  findings,
  seatOffers,
  stepVisits,
} from "~/features/admissions/server/tables";
import { OFFER_STEP } from "~/features/admissions/steps/kinds";
import { titleOf } from "~/features/admissions/steps/plan";
import { stageEvents } from "~/features/candidates/server/tables";
import type { Funnel } from "~/features/reports/funnel";
import { programmes } from "~/features/school/server/tables";
import { DAY_MS } from "~/platform/durations";
import { ratioOf } from "~/platform/ratio";
import type { Scope } from "~/platform/server/context";
import type { Selection } from "./filters";
import { journeys } from "./journeys";
import { readFigures } from "./read-figures";

/** What became of everybody who reached a step of admission, one row per person and step. */
function visitsOf(selection: Selection): SQL {
  return sql`
    select programme_id, step_id, candidate_id, min(reached_at) as reached_at,
      min(passed_at) filter (where how = 'done') as done_at, bool_or(how = 'skipped') as skipped
    from ${stepVisits} join (${journeys(selection, sql`true`)}) journeys using (candidate_id, programme_id)
    where how is distinct from 'predated' group by 1, 2, 3`;
}

/** Selects `candidate_id`, `programme_id` and `eligible` of those whose application was put to rules of eligibility. */
export const JUDGED: SQL = sql`
  select k.candidate_id, k.programme_id, not exists (
    select from ${findings} f where f.application_id = a.id and f.effect = 'stop' and f.overruled_at is null) as eligible
  from ${admissionCases} k join ${applications} a on a.id = k.application_id where a.judged`;

const STALLED_DAYS = 14;

/**
 * Selects `candidate_id`, `programme_id`, `kind` and `went_on` for the steps that people were not excused from. A rejection
 * counts against the last step reached before it. `went_on` is null for those who may still go on.
 */
export function stepOutcomes(now: Date): SQL {
  const theirs = sql`candidate_id = v.candidate_id and programme_id = v.programme_id`;
  const first = (stage: string): SQL =>
    sql`(select min(at) from ${stageEvents} where ${theirs} and stage = ${stage} and undone_at is null and at >= v.reached_at)`;
  return sql`
    select v.candidate_id, v.programme_id, kind, case
      when passed_at is not null and (followed or admitted_at <= coalesce(rejected_at, 'infinity') or rejected_at is null and state = 'reserved') then true
      when rejected_at is not null and not followed then false
      when k.step_id = v.step_id and waiting_on = 'applicant' and since < ${new Date(+now - STALLED_DAYS * DAY_MS)} then false
      end as went_on
    from ${stepVisits} v
    cross join lateral (select ${first("rejected")} as rejected_at, ${first("admitted")} as admitted_at) ends
    cross join lateral (select exists (select from ${stepVisits} where ${theirs} and how is distinct from 'predated'
      and reached_at > v.reached_at and reached_at <= coalesce(rejected_at, 'infinity')) as followed) later
    left join ${admissionCases} k on (k.candidate_id, k.programme_id) = (v.candidate_id, v.programme_id)
    where how is null or how = 'done'`;
}

type Tally = {
  programmeId: string;
  stepId: string;
  reached: number;
  done: number;
  skipped: number;
  days: number | null;
};

/** Of each programme that has more than a form and an assessment: its rules, its steps, and accepting the seat. */
export async function readAdmissionSteps(scope: Scope, selection: Selection): Promise<Funnel["admissionSteps"]> {
  const chosen = await scope.db
    .select({ id: programmes.id, courseName: programmes.name })
    .from(programmes)
    .innerJoin(admissionPlans, eq(admissionPlans.programmeId, programmes.id))
    .where(selection.inProgramme(programmes.id))
    .orderBy(programmes.position);
  if (chosen.length === 0) return [];
  const within = sql`join (${journeys(selection, sql`true`)}) journeys using (candidate_id, programme_id)`;
  const tallies = await readFigures<Tally>(
    scope,
    sql`select programme_id as "programmeId", step_id as "stepId", count(*)::int as reached, count(done_at)::int as done,
        (count(*) filter (where skipped and done_at is null))::int as skipped,
        percentile_cont(0.5) within group (order by date_part('epoch', done_at - reached_at) / 86400) as days
      from (${visitsOf(selection)}
        union all select programme_id, ${OFFER_STEP}, candidate_id, min(made_at), min(accepted_at), false from ${seatOffers} ${within} group by 1, 3
        union all select programme_id, '', candidate_id, null, case when eligible then now() end, false from (${JUDGED}) judged ${within}) visits
      group by 1, 2`,
  );
  const lines: Funnel["admissionSteps"] = [];
  for (const { id, courseName } of chosen) {
    const { steps } = await readPlan(scope, id);
    const titles = [
      ["", "Eligibility"],
      ...steps.slice(1).map((step) => [step.id, titleOf(step)]),
      [OFFER_STEP, "Accepting the seat"],
    ];
    for (const [stepId, title = ""] of titles) {
      const tally = tallies.find((one) => one.programmeId === id && one.stepId === stepId);
      if (!tally) continue;
      const { reached, done, skipped, days } = tally;
      lines.push({
        courseName,
        title,
        skipped,
        done: ratioOf(done, reached - skipped),
        medianDays: days === null ? null : Math.round(days * 10) / 10,
      });
    }
  }
  return lines;
}
