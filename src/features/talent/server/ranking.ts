import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { RELOCATE } from "~/features/candidates/background-labels";
import { candidates } from "~/features/candidates/server/tables";
import type { Skill } from "~/features/school/server/skill-book";
import { cohorts } from "~/features/school/server/tables";
import { LOCATION_POINTS, locationFit, POINTS, SKILL_WORTH, type Wanted } from "~/features/talent/matching";
import { enrolments } from "~/features/training/server/tables";
import type { ListQuery } from "~/platform/lists";
import type { Distance, Place } from "~/platform/places";
import { distanceBetween } from "~/platform/places";
import type { Database } from "~/platform/server/database/connection";
import { courseworkIn, credentialsIn, declaresSkill, tasksPassedIn } from "./skill-evidence";

const KNOWN_DISTANCES: Distance[] = ["here", "state", "region", "country", "abroad"];

const ANSWERS = Object.keys(RELOCATE) as (keyof typeof RELOCATE)[];

const int = (value: number): SQL => sql`${value}::int`;

/** Halves go up, as in JavaScript. PostgreSQL's own `round` takes them to the even number. */
const rounded = (value: SQL): SQL => sql`floor(${value} + 0.5)`;

/** Each distinct place is judged once, by the same code that words the reasons. */
async function locationPoints(db: Database, { place: job, workplace }: Wanted): Promise<SQL> {
  if (workplace === "remote") return int(LOCATION_POINTS.here);
  // It hops through the index from one place to the next.
  const { rows } = await db.execute<{ home: Place }>(sql`
    with recursive homes as (
      (select place as home from ${candidates} order by place limit 1)
      union all select (select place from ${candidates} where place > home order by place limit 1) from homes where home is not null
    ) select home from homes where home is not null`);
  const homes = rows.map(({ home }) => ({ home: JSON.stringify(home), distance: distanceBetween(home, job) }));
  const cases = KNOWN_DISTANCES.map((distance) => {
    const there = homes.flatMap((place) => (place.distance === distance ? [place.home] : []));
    const points = (answer: keyof typeof RELOCATE | null): SQL => int(LOCATION_POINTS[locationFit(distance, answer)]);
    const byAnswer = ANSWERS.map((answer) => sql`when ${answer} then ${points(answer)}`);
    return sql`when ${candidates.place} = any(${sql.param(there)}::jsonb[])
      then case ${candidates.relocate} ${sql.join(byAnswer, sql` `)} else ${points(null)} end`;
  });
  return sql`case ${sql.join(cases, sql` `)} else ${int(LOCATION_POINTS.unknown)} end`;
}

/** One row for each person and skill with earned evidence, pivoted to a column a skill. */
function earnedWorth(skills: Skill[], programmeId: string | undefined): SQL {
  const evidence = skills.map(
    (skill, index) => sql`select candidate_id, programme_id, ${int(index)} as skill, ${rounded(sql`value`)} as worth
      from (${courseworkIn(skill)}) coursework
      union all select candidate_id, programme_id, ${int(index)}, ${int(SKILL_WORTH.passedTask)}
      from (${tasksPassedIn(skill)}) tasks
      union all select candidate_id, holder.programme_id, ${int(index)}, ${int(SKILL_WORTH.credential)}
        from (${credentialsIn(skill)}) held join ${candidates} holder on holder.id = candidate_id`,
  );
  const columns = skills.map(
    (_, index) => sql`max(worth) filter (where skill = ${int(index)}) as ${sql.identifier(`s${index}`)}`,
  );
  return sql`left join (select candidate_id, programme_id, ${sql.join(columns, sql`, `)}
      from (${sql.join(evidence, sql` union all `)}) evidence
      ${programmeId ? sql`where programme_id = ${programmeId}` : undefined} group by 1, 2) earned
    on earned.candidate_id = ${candidates.id} and earned.programme_id = ${candidates.programmeId}`;
}

function skillPoints(skills: Skill[]): SQL {
  if (skills.length === 0) return int(POINTS.skills);
  const worths = skills.map(
    (skill, index) => sql`greatest(earned.${sql.identifier(`s${index}`)},
      case when ${declaresSkill(skill)} then ${int(SKILL_WORTH.declared)} else 0 end)`,
  );
  return rounded(sql`${int(POINTS.skills)} * (${sql.join(worths, sql` + `)}) / ${int(100 * skills.length)}`);
}

function availabilityPoints(db: Database, startBy: string): SQL {
  const stillTraining = db
    .select({ id: enrolments.candidateId })
    .from(enrolments)
    .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
    .where(and(eq(enrolments.status, "enrolled"), sql`${cohorts.endsOn} > ${startBy}`));
  return sql`case when ${candidates.stage} = 'hired' or ${inArray(candidates.id, stillTraining)}
    then 0 else ${int(POINTS.availability)} end`;
}

type Ranked = { id: string; points: number };

const MOST_FROM_ELSEWHERE = POINTS.skills + POINTS.grade + POINTS.location + POINTS.availability;

/** The ids on one page, best first. The database scores the wanted programme, and the others if they could get on it. */
export async function rankCandidates(
  db: Database,
  { skills, ...wanted }: Wanted & { skills: Skill[] },
  among: SQL | undefined,
  { page, pageSize }: ListQuery,
): Promise<string[]> {
  const points = [
    sql`case when ${candidates.programmeId} = ${wanted.programmeId ?? null} then ${int(POINTS.programme)} else 0 end`,
    skillPoints(skills),
    rounded(sql`${int(POINTS.grade)} * coalesce(${candidates.overallGrade}, 0) / 100`),
    await locationPoints(db, wanted),
    availabilityPoints(db, wanted.startBy),
  ];
  async function bestOf(programmeId?: string): Promise<Ranked[]> {
    const { rows } = await db.transaction(async (transaction) => {
      // Compiling an expression this long takes several times as long as running it.
      await transaction.execute(sql`set local jit = off`);
      return transaction.execute<Ranked>(sql`select ${candidates.id}, (${sql.join(points, sql` + `)})::int as points
        from ${candidates} ${skills.length > 0 ? earnedWorth(skills, programmeId) : undefined}
        where ${and(among, programmeId ? eq(candidates.programmeId, programmeId) : undefined)}
        order by points desc, ${candidates.overallGrade} desc nulls last, ${candidates.id}
        limit ${pageSize} offset ${(page - 1) * pageSize}`);
    });
    return rows;
  }
  const own = wanted.programmeId ? await bestOf(wanted.programmeId) : [];
  const unbeatable = own.length === pageSize && own.every((row) => row.points > MOST_FROM_ELSEWHERE);
  return (unbeatable ? own : await bestOf()).map(({ id }) => id);
}
