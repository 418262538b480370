import { and, eq, gte, inArray, max, sql } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import { positionOf } from "~/features/school/server/programmes";
import type { Skill } from "~/features/school/server/skill-book";
import { readSkillBook } from "~/features/school/server/skill-book";
import { cohorts, programmes } from "~/features/school/server/tables";
import { WEEKS_TO_START } from "~/features/talent/labels";
import { judgeMatch, type SkillEvidence } from "~/features/talent/matching";
import { matchedCandidate, matchQuery } from "~/features/talent/schemas";
import { enrolments } from "~/features/training/server/tables";
import { listOf } from "~/platform/lists";
import type { Database } from "~/platform/server/database/connection";
import { withTotal } from "~/platform/server/database/listing";
import { procedure } from "~/platform/server/procedure";
import { schoolToday } from "~/platform/server/settings";
import { addDays } from "~/platform/time";
import { candidateFilters } from "./list";
import { rankCandidates } from "./ranking";
import { findRequirement } from "./requirements";
import { courseworkIn, declaresSkill, OF_THE_CANDIDATE, passedATaskIn } from "./skill-evidence";
import { summarize } from "./summaries";

async function readEvidence(db: Database, ids: string[], skills: Skill[]): Promise<Map<string, SkillEvidence[]>> {
  const each = skills.map(
    (skill) => sql`json_build_object('skill', ${skill.name}::text, 'declared', coalesce(${declaresSkill(skill)}, false),
      'passedTask', ${passedATaskIn(skill)},
      'coursework', (select json_build_object('label', label, 'grade', value)
        from (${courseworkIn(skill)}) coursework where ${OF_THE_CANDIDATE} order by value desc limit 1))`,
  );
  const { rows } = await db.execute<{ id: string; evidence: SkillEvidence[] }>(
    sql`select ${candidates.id}, json_build_array(${sql.join(each, sql`, `)}) as evidence
      from ${candidates} where ${inArray(candidates.id, ids)}`,
  );
  return new Map(rows.map(({ id, evidence }) => [id, evidence]));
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

export const listMatches = procedure({
  access: ["employer"],
  route: "GET /requirements/{id}/matches",
  summary: "Rank the available candidates for a requirement, with the reasons",
})
  .input(matchQuery)
  .output(listOf(matchedCandidate))
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    const { position, programmeId, timeline, ...job } = await findRequirement(context, input.id);
    const skills = (await readSkillBook(db)).distinct(job.skills);
    const today = await schoolToday(context);
    const offered = await db.select().from(programmes);
    const days = 7 * (WEEKS_TO_START[timeline] ?? 0);
    const wanted = {
      ...job,
      programmeId: programmeId ?? offered.find((programme) => positionOf(programme) === position)?.id,
      skills,
      startBy: addDays(today, days),
    };
    const among = await candidateFilters(db, actor, input);
    const ids = await rankCandidates(db, wanted, among, input);
    const rows = await db.select().from(candidates).where(inArray(candidates.id, ids));
    const summaries = await summarize(db, actor, rows);
    const evidence = await readEvidence(db, ids, skills);
    const trainingEnds = await readTrainingEnds(db, ids, today);
    const items = ids.flatMap((id) => {
      const [row, summary] = [rows.find((one) => one.id === id), summaries.find((one) => one.id === id)];
      if (!row || !summary) return [];
      const facts = {
        programmeId: row.programmeId,
        programmeName: summary.courseName,
        overallGrade: row.overallGrade,
        location: row.location,
        place: row.place,
        relocate: row.relocate,
        hired: row.stage === "hired",
        trainingUntil: trainingEnds.get(id) ?? null,
        skills: evidence.get(id) ?? [],
      };
      return { ...summary, match: judgeMatch(facts, wanted) };
    });
    return withTotal(db, items, () => db.select({ id: candidates.id }).from(candidates).where(among).$dynamic(), input);
  });
