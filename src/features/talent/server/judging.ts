import { and, eq, gte, inArray, max, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import { positionOf } from "~/features/school/server/programmes";
import type { Skill } from "~/features/school/server/skill-book";
import { readSkillBook } from "~/features/school/server/skill-book";
import { cohorts, programmes } from "~/features/school/server/tables";
import { WEEKS_TO_START } from "~/features/talent/labels";
import type { SkillEvidence, Wanted } from "~/features/talent/matching";
import { judgeMatch } from "~/features/talent/matching";
import type { Match } from "~/features/talent/schemas";
import { enrolments } from "~/features/training/server/tables";
import { groupedBy } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { schoolToday } from "~/platform/server/settings";
import { addDays } from "~/platform/time";
import { written } from "~/platform/words";
import { courseworkIn, credentialsIn, declaresSkill, OF_THE_CANDIDATE, passedATaskIn } from "./skill-evidence";
import type { requirements } from "./tables";

/** What a requirement, or a job that was posted from one, asks for. */
export type Asking = Pick<
  typeof requirements.$inferSelect,
  "programmeId" | "location" | "place" | "workplace" | "timeline" | "skills"
> & { position?: string };

type WantedSkills = Wanted & { skills: Skill[] };

export async function wantedBy<Row extends Asking>(
  scope: Scope,
  rows: Row[],
): Promise<(Omit<Row, "skills" | "programmeId"> & WantedSkills)[]> {
  const [book, today] = [await readSkillBook(scope.db), await schoolToday(scope)];
  const offered = await scope.db.select().from(programmes);
  return rows.map((row) => ({
    ...row,
    programmeId: row.programmeId ?? offered.find((programme) => positionOf(programme) === row.position)?.id,
    skills: book.distinct(row.skills),
    startBy: addDays(today, 7 * (WEEKS_TO_START[row.timeline] ?? 0)),
  }));
}

/** A function of PostgreSQL takes at most 100 arguments. */
const SKILLS_AT_ONCE = 50;

/** By person, and then by the skill's name. */
async function readEvidence(db: Database, ids: string[], skills: Skill[]): Promise<Map<string, SkillEvidence>> {
  const each = [...new Map(skills.map((skill) => [skill.name, skill])).values()].map(
    (skill) => sql`json_build_object('skill', ${skill.name}::text,
      'declared', coalesce(${declaresSkill(skill)}, false),
      'passedTask', ${passedATaskIn(skill)},
      'credential', exists (select from (${credentialsIn(skill)}) held where candidate_id = ${candidates.id}),
      'coursework', (select json_build_object('label', label, 'grade', value) from (${courseworkIn(skill)}) coursework
        where ${OF_THE_CANDIDATE} order by value desc limit 1))`,
  );
  const known = new Map<string, SkillEvidence>();
  for (let from = 0; from < each.length; from += SKILLS_AT_ONCE) {
    const { rows } = await db.execute<{ id: string; evidence: SkillEvidence[] }>(
      sql`select ${candidates.id}, json_build_array(${sql.join(each.slice(from, from + SKILLS_AT_ONCE), sql`, `)}) as evidence
        from ${candidates} where ${isAnyOf(candidates.id, ids)}`,
    );
    for (const { id, evidence } of rows) for (const one of evidence) known.set(`${id} ${one.skill}`, one);
  }
  return known;
}

async function readTrainingEnds(db: Database, ids: string[], today: string): Promise<Map<string, string | null>> {
  const rows = await db
    .select({ id: enrolments.candidateId, endsOn: max(cohorts.endsOn) })
    .from(enrolments)
    .innerJoin(cohorts, eq(cohorts.id, enrolments.cohortId))
    .where(and(inArray(enrolments.candidateId, ids), eq(enrolments.status, "enrolled"), gte(cohorts.endsOn, today)))
    .groupBy(enrolments.candidateId);
  return new Map(rows.map(({ id, endsOn }) => [id, endsOn]));
}

/** Judges any of these people for any job that wants some of these skills. Somebody who is gone has no match. */
export async function judgeOf(
  scope: Scope,
  ids: string[],
  skills: Skill[],
): Promise<(id: string, wanted: WantedSkills) => Match[]> {
  const { db } = scope;
  const { id, programmeId, overallGrade, location, place, relocate, stage } = candidates;
  const people = await db
    .select({ id, programmeId, overallGrade, location, place, relocate, stage, programmeName: programmes.name })
    .from(candidates)
    .innerJoin(programmes, eq(programmes.id, programmeId))
    .where(isAnyOf(id, ids));
  const personOf = groupedBy(people, (person) => person.id);
  const evidence = await readEvidence(db, ids, skills);
  const trainingEnds = await readTrainingEnds(db, ids, await schoolToday(scope));
  return (candidateId, wanted) =>
    personOf(candidateId).map((person) =>
      judgeMatch(
        {
          ...person,
          programmeName: written(person.programmeName),
          hired: person.stage === "hired",
          trainingUntil: trainingEnds.get(candidateId) ?? null,
          skills: wanted.skills.flatMap(({ name }) => evidence.get(`${candidateId} ${name}`) ?? []),
        },
        wanted,
      ),
    );
}
