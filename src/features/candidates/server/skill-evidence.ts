import { inArray, type SQL, sql } from "drizzle-orm";
import { answers, attempts } from "~/features/assessments/server/tables";
import { grades, measures } from "~/features/training/server/tables";
import { LANGUAGES } from "~/platform/code";
import { candidates } from "./tables";

// A skill is compared by its words, so that React, react.js and ReactJS are one skill, and C, C++ and C# three.

const wordsOf = (skill: string): SQL => sql`nullif(skill_words(array[${skill}::text]), '{}')`;

const languageOf = (skill: string): SQL => sql`array_to_string(${wordsOf(skill)}, ' ')`;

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

/** Selects `candidate_id` and `programme_id` of those who passed every test of a task in that language. */
export function tasksPassedIn(skill: string): SQL {
  return sql`select t.candidate_id, t.programme_id
    from ${answers} a join ${attempts} t on t.id = a.attempt_id
    where a.test_score = 100 and coalesce(a.hand_score, 100) = 100 and t.passed is not null and t.set_aside_at is null
      and a.answer ->> 'language' = ${languageOf(skill)}`;
}

/** Person by person, so that a page stops when it is full. `offset 0` keeps the planner from gathering everybody first. */
export function hasEvidenceOf(skill: string): SQL {
  const ownIn = (evidence: SQL): SQL => sql`exists (select from (${evidence}) evidence
    where candidate_id = ${candidates.id} and programme_id = ${candidates.programmeId} offset 0)`;
  const taughtIn = sql`select programme_id from ${measures} m where ${isNamedAfter(skill)}`;
  return sql`(${declaresSkill(skill)}
    or ${candidates.programmeId} = any(array(${taughtIn})) and ${ownIn(courseworkIn(skill))}
    or ${inArray(languageOf(skill), Object.keys(LANGUAGES))} and ${ownIn(tasksPassedIn(skill))})`;
}
