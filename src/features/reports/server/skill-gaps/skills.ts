import { sql } from "drizzle-orm";
import { answers, attempts, passedTaskIn } from "~/features/assessments/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { Selection } from "~/features/reports/server/filters";
import { readFigures } from "~/features/reports/server/read-figures";
import { positionOf } from "~/features/school/server/programmes";
import type { programmes } from "~/features/school/server/tables";
import { measures, skillNames } from "~/features/school/server/tables";
import { requirements } from "~/features/talent/server/tables";
import { enrolments, grades } from "~/features/training/server/tables";
import { LANGUAGES } from "~/platform/code";
import type { Scope } from "~/platform/server/context";

export type SkillTally = {
  programmeId: string;
  students: number;
  requirements: number;
  skills: (Record<"asked" | "openings" | "have" | "earned", number> & { skill: string })[];
};

/** Skills are compared by their words and spellings, as in the employers' search, but all of them in one pass over the students. */
export function countSkills(
  scope: Scope,
  { inCohorts, instantInPeriod }: Selection,
  chosen: (typeof programmes.$inferSelect)[],
): Promise<SkillTally[]> {
  const passedTasks = Object.keys(LANGUAGES).map(
    (language) => sql`
      select attempt_id, ${language}::text as language from ${answers}
      where ${passedTaskIn(language)} and exists (select from forms where words = array[${language}::text])`,
  );
  return readFigures<SkillTally>(
    scope,
    sql`with chosen as (
      select * from unnest(${sql.param(chosen.map(({ id }) => id))}::uuid[], ${sql.param(chosen.map(positionOf))}::text[])
        as programme(programme_id, "position")),
    posted as (
      select need.id, chosen.programme_id, openings, skills
      from ${requirements} need join chosen
        on coalesce(need.programme_id = chosen.programme_id, need.position = chosen.position)
      where ${instantInPeriod(sql`created_at`)}),
    spelled as materialized (
      select distinct skill_words(array[spelling]) as words, skill_words(array[name]) as meant
      from ${skillNames}, unnest(name || aliases) spelling),
    asks as (
      select id, programme_id, openings, coalesce(meant, skill_words(array[skill])) as words, min(skill) as skill
      from posted cross join unnest(skills) skill left join spelled on words = skill_words(array[skill])
      group by 1, 2, 3, 4),
    wanted as materialized (
      select row_number() over () as id, programme_id, words, mode() within group (order by skill) as skill,
        count(*) as asked, sum(openings) as openings
      from asks where words <> '{}' group by programme_id, words),
    forms as materialized (
      select id, programme_id, coalesce(spelled.words, wanted.words) as words
      from wanted left join spelled on meant = wanted.words),
    students as (
      select candidate_id, seat.programme_id, skills
      from (select distinct candidate_id, programme_id from ${enrolments} join chosen using (programme_id)
          where status in ('enrolled', 'graduated') and ${inCohorts?.(sql`cohort_id`) ?? sql`true`}) seat
        join ${candidates} person on person.id = candidate_id
      where erased_at is null),
    said as materialized (select candidate_id, programme_id, unnest(skills) as listed from students),
    phrases as materialized (
      select programme_id, listed, skill_words(array[listed]) as words from (select distinct programme_id, listed from said) every),
    meanings as materialized (
      select programme_id, listed, id from phrases join forms using (programme_id) where phrases.words @> forms.words),
    declared as (select candidate_id, id from said join meanings using (programme_id, listed)),
    taught as materialized (
      select programme_id, forms.id, measure.id as measure_id
      from forms join ${measures} measure using (programme_id)
      where kind = 'skill' and skill_words(array[label]) @> words),
    proofs as (
      select candidate_id, programme_id, taught.id from ${grades} join taught using (measure_id)
      where replaced_at is null and value is not null
      union
      select candidate_id, programme_id, forms.id
      from (${sql.join(passedTasks, sql` union all `)}) tasks join ${attempts} attempt on attempt.id = attempt_id
        join forms using (programme_id)
      where array_to_string(words, ' ') = language and passed is not null and set_aside_at is null),
    evidence as (
      select id, bool_or(earned) as earned
      from (select id, candidate_id, false as earned from declared
        union all select id, candidate_id, true from proofs join students using (candidate_id, programme_id)) shown
      group by id, candidate_id),
    held as (select id, count(*) as have, count(*) filter (where earned) as earned from evidence group by id),
    counted as materialized (
      select programme_id, skill, asked, openings, coalesce(earned, 0) as earned, coalesce(have, 0) as have
      from wanted left join held using (id))
    select programme_id as "programmeId",
      (select count(*)::int from students where programme_id = chosen.programme_id) as students,
      (select count(*)::int from posted where programme_id = chosen.programme_id) as requirements,
      (select coalesce(json_agg(counted), '[]') from counted where programme_id = chosen.programme_id) as skills
    from chosen`,
  );
}
