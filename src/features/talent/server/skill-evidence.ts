import { or, type SQL, sql } from "drizzle-orm";
import { answers, attempts, passedTaskIn } from "~/features/assessments/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { measures } from "~/features/school/server/tables";
import { grades } from "~/features/training/server/tables";
import { LANGUAGES } from "~/platform/code";

// A skill is compared by its words, so that React, react.js and ReactJS are one skill, and C, C++ and C# three.

const wordsOf = (skill: string): SQL => sql`nullif(skill_words(array[${skill}::text]), '{}')`;

const isNamedAfter = (skill: string): SQL => sql`m.kind = 'skill' and skill_words(array[m.label]) @> ${wordsOf(skill)}`;

export function declaresSkill(skill: string): SQL {
  return sql`${candidates.skillWords} @> ${wordsOf(skill)}`;
}

/** Selects `candidate_id`, `programme_id`, `label` and `value`: current grades in coursework named after the skill. */
export function courseworkIn(skill: string): SQL {
  return sql`select g.candidate_id, m.programme_id, m.label, g.value
    from ${grades} g join ${measures} m on m.id = g.measure_id
    where ${isNamedAfter(skill)}
      and g.replaced_at is null and g.value is not null`;
}

const isWord = (skill: string, word: string): SQL => sql`${wordsOf(skill)} = array[${word}::text]`;

/** PostgreSQL works the words out as it plans, and is left with one language's index, or with nothing to do. */
function isTaskPassedIn(skill: string): SQL | undefined {
  return or(...Object.keys(LANGUAGES).map((code) => sql`${isWord(skill, code)} and ${passedTaskIn(code)}`));
}

const ATTEMPT_COUNTS = sql`t.passed is not null and t.set_aside_at is null`;

/** Rows of `candidate_id` and `programme_id`, one for each coding task that passed every test in that language. */
export function tasksPassedIn(skill: string): SQL {
  return sql`select t.candidate_id, t.programme_id
    from ${answers} a join ${attempts} t on t.id = a.attempt_id where ${isTaskPassedIn(skill)} and ${ATTEMPT_COUNTS}`;
}

/** A condition on rows that have `candidate_id` and `programme_id`. */
export const OF_THE_CANDIDATE: SQL = sql`candidate_id = ${candidates.id} and programme_id = ${candidates.programmeId}`;

/** The planner takes passed tasks to be rare. Without `offset 0` it would go through them all for each person. */
export function passedATaskIn(skill: string): SQL {
  return sql`exists (select from ${attempts} t where ${OF_THE_CANDIDATE} and ${ATTEMPT_COUNTS}
    and exists (select from ${answers} a where a.attempt_id = t.id and ${isTaskPassedIn(skill)} offset 0) offset 0)`;
}

/** Person by person, so that a page stops when it is full. The cheap questions come before the lookups. */
export function hasEvidenceOf(skill: string): SQL {
  const taughtIn = sql`select programme_id from ${measures} m where ${isNamedAfter(skill)}`;
  const isLanguage = or(...Object.keys(LANGUAGES).map((code) => isWord(skill, code)));
  return sql`(${declaresSkill(skill)}
    or ${candidates.programmeId} = any(array(${taughtIn}))
      and exists (select from (${courseworkIn(skill)}) coursework where ${OF_THE_CANDIDATE} offset 0)
    or ${isLanguage} and ${passedATaskIn(skill)})`;
}
