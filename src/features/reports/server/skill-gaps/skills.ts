import { sql } from "drizzle-orm";
import { answers, attempts, passedTaskIn } from "~/features/assessments/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import type { Selection } from "~/features/reports/server/filters";
import { readFigures } from "~/features/reports/server/read-figures";
import type { programmes } from "~/features/school/server/tables";
import { measures } from "~/features/school/server/tables";
import { positionOf } from "~/features/talent/labels";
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

/** Skills are compared by their words, as in the employers' search, but all of them in one pass over the students. */
export function countSkills(
  scope: Scope,
  { cohortId, instantInPeriod }: Selection,
  chosen: (typeof programmes.$inferSelect)[],
): Promise<SkillTally[]> {
  const passedTasks = Object.keys(LANGUAGES).map(
    (language) => sql`
      select attempt_id, ${language}::text as language from ${answers}
      where ${passedTaskIn(language)} and exists (select from wanted where words = array[${language}::text])`,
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
    asks as (
      select id, programme_id, openings, skill_words(array[skill]) as words, min(skill) as skill
      from posted, unnest(skills) skill group by 1, 2, 3, 4),
    wanted as (
      select row_number() over () as id, programme_id, words, mode() within group (order by skill) as skill,
        count(*) as asked, sum(openings) as openings
      from asks where words <> '{}' group by programme_id, words),
    students as (
      select candidate_id, seat.programme_id, skill_words
      from (select distinct candidate_id, programme_id from ${enrolments} join chosen using (programme_id)
          where status in ('enrolled', 'graduated') and ${cohortId ? sql`cohort_id = ${cohortId}` : sql`true`}) seat
        join ${candidates} person on person.id = candidate_id
      where erased_at is null),
    said as (
      select programme_id, skill_words, unnest(skill_words) as word, generate_subscripts(skill_words, 1) as place
      from students),
    declared as (
      select wanted.id, count(*) as people
      from said join wanted on wanted.programme_id = said.programme_id and words[1] = word
      where array_position(skill_words, word) = place and (cardinality(words) = 1 or skill_words @> words)
      group by wanted.id),
    taught as materialized (
      select programme_id, wanted.id, measure.id as measure_id
      from wanted join ${measures} measure using (programme_id)
      where kind = 'skill' and skill_words(array[label]) @> words),
    proofs as (
      select candidate_id, programme_id, taught.id from ${grades} join taught using (measure_id)
      where replaced_at is null and value is not null
      union
      select candidate_id, programme_id, wanted.id
      from (${sql.join(passedTasks, sql` union all `)}) tasks join ${attempts} attempt on attempt.id = attempt_id
        join wanted using (programme_id)
      where array_to_string(words, ' ') = language and passed is not null and set_aside_at is null),
    earned as (
      select id, count(*) as people, count(*) filter (where not skill_words @> words) as undeclared
      from (select id, skill_words from proofs join students using (candidate_id, programme_id) offset 0) proven
        join wanted using (id)
      group by id),
    counted as materialized (
      select programme_id, skill, asked, openings, coalesce(earned.people, 0) as earned,
        coalesce(declared.people, 0) + coalesce(undeclared, 0) as have
      from wanted left join declared using (id) left join earned using (id))
    select programme_id as "programmeId",
      (select count(*)::int from students where programme_id = chosen.programme_id) as students,
      (select count(*)::int from posted where programme_id = chosen.programme_id) as requirements,
      (select coalesce(json_agg(counted), '[]') from counted where programme_id = chosen.programme_id) as skills
    from chosen`,
  );
}
