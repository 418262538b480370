import { type SQL, sql } from "drizzle-orm";
import { attempts } from "~/features/assessments/server/tables";
import type { Version } from "~/features/assessments/server/versions";
import { groupOfAnswer } from "~/features/candidates/demographics";
import { candidates, demographics } from "~/features/candidates/server/tables";
import type { Group } from "~/features/reports/fairness/compare";
import { totalOf } from "~/features/reports/fairness/compare";
import type { Counts } from "~/features/reports/fairness/fisher";
import { groupsUnder, NOT_ANSWERED, STEPS, type Step, TRAITS, type Trait } from "~/features/reports/fairness/labels";
import { JUDGED, stepOutcomes } from "~/features/reports/server/admission-steps";
import type { Selection } from "~/features/reports/server/filters";
import { journeys } from "~/features/reports/server/journeys";
import { finishers } from "~/features/reports/server/outcomes/seats";
import { readFigures } from "~/features/reports/server/read-figures";
import type { Lists } from "~/platform/choices";
import type { Scope } from "~/platform/server/context";
import { readSettings } from "~/platform/server/settings";

/** The people who gave one answer and have one best score. */
type Tally = Record<Step, [selected: number, people: number]> & {
  trait: Trait;
  answer: string | null;
  erased: boolean;
  /** As a percentage of the questions, rounded down. Null without a marked attempt. */
  best: number | null;
};

export interface Counted {
  tallies: Tally[];
  lists: Lists;
}

const NAMES = Object.keys(STEPS) as Step[];

const list = (parts: SQL[]): SQL => sql.join(parts, sql`, `);

/** Each step is a column that is true for the selected, false for the others at that step, and null for the rest. */
export async function countSteps(scope: Scope, selection: Selection, versions: Version[]): Promise<Counted> {
  const steps = sql`
    bool_or(stage = 'admitted') filter (where stage in ('admitted', 'rejected')) as admission,
    bool_or(stage = 'interviewed') filter (where stage in ('interviewed', 'available')) as interview,
    bool_or(stage = 'offered') as offered`;
  const columns = NAMES.map((step) => sql.raw(step));
  const answers = Object.keys(TRAITS).map((trait) => sql`(${trait}::text, ${sql.raw(trait)})`);
  const tallies = await readFigures<Tally>(
    scope,
    sql`with tested as (
      select candidate_id, programme_id, bool_or(passed) as assessment, max(score * 100 / out_of) as best
      from ${attempts} join unnest(${sql.param(versions.map(({ id }) => id))}::uuid[],
        ${sql.param(versions.map(({ outOf }) => Math.max(outOf, 1)))}::int[]) version(version_id, out_of) using (version_id)
      where score is not null and set_aside_at is null and ${selection.inProgramme(sql`programme_id`)}
      group by candidate_id, programme_id),
          stepped as (
        select candidate_id, programme_id, bool_or(went_on) filter (where kind = 'documents') as documents,
          bool_or(went_on) filter (where kind = 'session') as session, bool_or(went_on) filter (where kind = 'review') as review,
          bool_or(went_on) filter (where kind = 'interview') as admission_interview
        from (${stepOutcomes(scope.now)}) outcomes group by 1, 2),
people as (
      select gender, ethnicity, veteran, disabilities as disability, gone.id is not null as erased, best, eligible as eligibility, documents, session, admission_interview, review,
          assessment, admission,
        graduated as graduation, interview, case when interview then offered end as offer
      from (${journeys(selection, steps)}) journeys
        left join tested using (candidate_id, programme_id)
        left join stepped using (candidate_id, programme_id)
        left join (${JUDGED}) judged using (candidate_id, programme_id)
        left join (${finishers(selection)}) finishers using (candidate_id, programme_id)
        left join ${demographics} using (candidate_id)
        left join (select id from ${candidates} where email is null) gone on gone.id = candidate_id),
    alike as (
      select gender, ethnicity, veteran, disability, erased, best,
        ${list(columns.map((step) => sql`count(*) filter (where ${step}) as ${step}_selected, count(${step}) as ${step}`))}
      from people group by 1, 2, 3, 4, 5, 6)
    select trait, answer, erased, best,
      ${list(columns.map((step) => sql`array[sum(${step}_selected), sum(${step})]::int[] as ${step}`))}
    from alike, lateral (values ${list(answers)}) given(trait, answer)
    group by trait, answer, erased, best`,
  );
  return { tallies, lists: (await readSettings(scope.db)).lists };
}

/** The erased are in no group. As "Not answered", one of them would get the next smallest group masked with them. */
export function groupsOf({ tallies, lists }: Counted, trait: Trait, count: Count): Group[] {
  const labels = groupsUnder(lists, trait);
  const own = tallies.filter((tally) => tally.trait === trait && !tally.erased);
  const groupOf = ({ answer }: Tally): string =>
    Object.hasOwn(labels, groupOfAnswer(answer)) ? groupOfAnswer(answer) : NOT_ANSWERED;
  return Object.entries(labels).map(([group, label]) => ({
    group,
    label,
    ...totalOf(own.filter((tally) => groupOf(tally) === group).map(count)),
  }));
}

export type Count = (tally: Tally) => Counts;

export function atStep(step: Step): Count {
  return ({ [step]: [selected, people] }) => ({ selected, people });
}
