import { type SQL, sql } from "drizzle-orm";
import { answers, attempts } from "~/features/assessments/server/tables";
import { grades, measures } from "~/features/training/server/tables";
import { candidates } from "./tables";

// A skill is compared by its words, so that React, react.js and ReactJS are one skill, and C, C++ and C# three.

const wordsOf = (skill: string): SQL => sql`nullif(skill_words(array[${skill}::text]), '{}')`;

export function declaresSkill(skill: string): SQL {
  return sql`${candidates.skillWords} @> ${wordsOf(skill)}`;
}

/** Selects `candidate_id`, `programme_id`, `label` and `value`: current grades in coursework named after the skill. */
export function courseworkIn(skill: string): SQL {
  return sql`select g.candidate_id, m.programme_id, m.label, g.value
    from ${grades} g join ${measures} m on m.id = g.measure_id
    where m.kind = 'skill' and skill_words(array[m.label]) @> ${wordsOf(skill)}
      and g.replaced_at is null and g.value is not null`;
}

/** Selects `candidate_id` and `programme_id` of those who passed every test of a task in that language. */
export function tasksPassedIn(skill: string): SQL {
  return sql`select t.candidate_id, t.programme_id
    from ${answers} a join ${attempts} t on t.id = a.attempt_id
    where a.test_score = 100 and coalesce(a.hand_score, 100) = 100 and t.passed is not null and t.set_aside_at is null
      and a.answer ->> 'language' = array_to_string(${wordsOf(skill)}, ' ')`;
}

export function hasEvidenceOf(skill: string): SQL {
  return sql`(${candidates.id}, ${candidates.programmeId}) in (
    select ${candidates.id}, ${candidates.programmeId} from ${candidates} where ${declaresSkill(skill)}
    union all select candidate_id, programme_id from (${courseworkIn(skill)}) coursework
    union all ${tasksPassedIn(skill)})`;
}
