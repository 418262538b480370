import { or, type SQL, sql } from "drizzle-orm";
import { answers, attempts, passedTaskIn } from "~/features/assessments/server/tables";
import { candidates } from "~/features/candidates/server/tables";
import { credentialCounts } from "~/features/credentials/server/standing";
import { outsideCredentials } from "~/features/credentials/server/tables";
import type { Skill } from "~/features/school/server/skill-book";
import { measures } from "~/features/school/server/tables";
import { grades } from "~/features/training/server/tables";
import { LANGUAGES } from "~/platform/code";

const wordsOf = (spelling: string): SQL => sql`nullif(skill_words(array[${spelling}::text]), '{}')`;

const inAnySpelling = ({ spellings }: Skill, test: (spelling: string) => SQL): SQL =>
  sql`(${or(...spellings.map(test))})`;

const isNamedAfter = (skill: Skill): SQL =>
  sql`m.kind = 'skill' and ${inAnySpelling(skill, (spelling) => sql`skill_words(array[m.label]) @> ${wordsOf(spelling)}`)}`;

export function declaresSkill(skill: Skill): SQL {
  return inAnySpelling(skill, (spelling) => {
    const hasTheWords = sql`${candidates.skillWords} @> ${wordsOf(spelling)}`;
    // Machine Vision and Deep Learning are not Machine Learning.
    const inOneSkill = sql`exists (select from unnest(${candidates.skills}) listed where skill_words(array[listed]) @> ${wordsOf(spelling)})`;
    return spelling.includes(" ") ? sql`${hasTheWords} and ${inOneSkill}` : hasTheWords;
  });
}

/** Selects `candidate_id`, `programme_id`, `label` and `value`: current grades in coursework named after the skill. */
export function courseworkIn(skill: Skill): SQL {
  return sql`select g.candidate_id, m.programme_id, m.label, g.value
    from ${grades} g join ${measures} m on m.id = g.measure_id
    where ${isNamedAfter(skill)}
      and g.replaced_at is null and g.value is not null`;
}

/** Selects the `candidate_id` of the confirmed credentials that staff say count for the skill, or else are named after it. */
export function credentialsIn(skill: Skill): SQL {
  const proves = inAnySpelling(
    skill,
    (spelling) => sql`${outsideCredentials.skillWords} @> ${wordsOf(spelling)}
    and exists (select from unnest(${outsideCredentials.name} || ${outsideCredentials.skills}) listed where skill_words(array[listed]) @> ${wordsOf(spelling)}
      and (listed = any(${outsideCredentials.skills}) or ${outsideCredentials.skills} = '{}' or skill_words(array[listed]) <@ ${wordsOf(spelling)}))`,
  );
  return sql`select candidate_id from ${outsideCredentials} where ${proves} and ${credentialCounts}`;
}

const languagesOf = ({ spellings }: Skill): string[] =>
  Object.keys(LANGUAGES).filter((code) => spellings.includes(code));

const isTaskPassedIn = (skill: Skill): SQL => sql`(${or(...languagesOf(skill).map(passedTaskIn)) ?? sql`false`})`;

const ATTEMPT_COUNTS = sql`t.passed is not null and t.set_aside_at is null`;

/** Rows of `candidate_id` and `programme_id`, one for each coding task that passed every test in that language. */
export function tasksPassedIn(skill: Skill): SQL {
  return sql`select t.candidate_id, t.programme_id
    from ${answers} a join ${attempts} t on t.id = a.attempt_id where ${isTaskPassedIn(skill)} and ${ATTEMPT_COUNTS}`;
}

/** A condition on rows that have `candidate_id` and `programme_id`. */
export const OF_THE_CANDIDATE: SQL = sql`candidate_id = ${candidates.id} and programme_id = ${candidates.programmeId}`;

/** The planner takes passed tasks to be rare. Without `offset 0` it would go through them all for each person. */
export function passedATaskIn(skill: Skill): SQL {
  return sql`exists (select from ${attempts} t where ${OF_THE_CANDIDATE} and ${ATTEMPT_COUNTS}
    and exists (select from ${answers} a where a.attempt_id = t.id and ${isTaskPassedIn(skill)} offset 0) offset 0)`;
}

/** Person by person, so that a page stops when it is full. The cheap questions come before the lookups. */
function hasOwnEvidenceOf(skill: Skill): SQL {
  const taughtIn = sql`select programme_id from ${measures} m where ${isNamedAfter(skill)}`;
  const hasCoursework = sql`${candidates.programmeId} = any(array(${taughtIn}))
    and exists (select from (${courseworkIn(skill)}) coursework where ${OF_THE_CANDIDATE} offset 0)`;

  return sql`(${or(declaresSkill(skill), skill.taught ? hasCoursework : undefined, languagesOf(skill).length > 0 ? passedATaskIn(skill) : undefined)})`;
}

const isCertifiedIn = (skill: Skill): SQL => sql`${candidates.id} = any(array(${credentialsIn(skill)}))`;

export const hasEvidenceOf = (skill: Skill): SQL => sql`(${hasOwnEvidenceOf(skill)} or ${isCertifiedIn(skill)})`;

/** Asked of both kinds at once, the planner would go through everybody. */
export function nobodyHas(skill: Skill, among: SQL): SQL {
  const none = (evidence: SQL): SQL => sql`not exists (select from ${candidates} where ${evidence} and ${among})`;
  return sql`(${none(hasOwnEvidenceOf(skill))} and ${none(isCertifiedIn(skill))})`;
}
