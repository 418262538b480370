import { setImmediate } from "node:timers/promises";
import { eq, sql } from "drizzle-orm";
import type { ApplicationAnswers } from "~/features/admissions/schemas";
import type { CaseKey } from "~/features/admissions/server/case-key";
import { locator, problemWith, readRuleQuestions } from "~/features/admissions/server/steps/rules";
import { admissionCases, applications } from "~/features/admissions/server/tables";
import { answerTo, meets } from "~/features/admissions/steps/eligibility";
import type { Trial } from "~/features/admissions/steps/plan-schemas";
import { markTrialInput, ruleTrialInput, trial } from "~/features/admissions/steps/plan-schemas";
import { assessmentVersions, attempts } from "~/features/assessments/server/tables";
import type { Version } from "~/features/assessments/server/versions";
import { readVersion } from "~/features/assessments/server/versions";
import { candidates, stageEvents } from "~/features/candidates/server/tables";
import { findProgramme } from "~/features/school/server/programmes";
import { idsOf } from "~/platform/grouping";
import type { Scope } from "~/platform/server/context";
import { found, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings } from "~/platform/server/settings";
import { dateIn } from "~/platform/time";
import { EVENT_COUNTS } from "./journeys";

// What a rule or a pass mark would have done to those who have already been through.

const FURTHEST = ["applied", "admitted", "graduated", "hired"] as const;

const PEOPLE_NAMED = 50;

/** A hire counts even if the job has since ended. */
async function whatBecameOf({ db }: Scope, keys: CaseKey[]): Promise<Omit<Trial, "judged" | "unknown" | "letIn">> {
  const { rows } = await db.execute<{
    id: string;
    name: string;
    admitted: boolean;
    graduated: boolean;
    hired: boolean;
  }>(sql`
    select candidate_id as id, (select first || ' ' || last from ${candidates} c where c.id = candidate_id) as name,
      coalesce(bool_or(stage in ('admitted', 'enrolled', 'graduated') and undone_at is null), false) as admitted,
      coalesce(bool_or(stage = 'graduated' and undone_at is null), false) as graduated,
      coalesce(bool_or(stage = 'hired' and ${EVENT_COUNTS}), false) as hired
    from unnest(${sql.param(keys.map((key) => key.candidateId))}::uuid[], ${sql.param(keys.map((key) => key.programmeId))}::uuid[])
      keys(candidate_id, programme_id)
    left join ${stageEvents} using (candidate_id, programme_id)
    group by candidate_id, programme_id order by hired desc, graduated desc, admitted desc, name`);
  const count = (stage: "admitted" | "graduated" | "hired"): number => rows.filter((row) => row[stage]).length;
  return {
    ...{ turnedAway: rows.length, admitted: count("admitted"), graduated: count("graduated"), hired: count("hired") },
    people: rows.slice(0, PEOPLE_NAMED).map((row) => ({
      ...row,
      reached: FURTHEST.findLast((stage) => stage === "applied" || row[stage]) ?? "applied",
    })),
  };
}

export const tryRule = procedure({
  access: ["admissions.setup"],
  route: "POST /programmes/{course}/admission-plan/trial",
  summary: "Say whom a rule would have turned away, by each past applicant's latest answers, and what became of them",
  pool: "long",
})
  .input(ruleTrialInput)
  .output(trial)
  .handler(async ({ input: { course, rule }, context }) => {
    const { id: programmeId } = await findProgramme(context, course);
    const questions = await readRuleQuestions(context);
    const [problem, test] = [
      await problemWith(context, rule, questions),
      questions.find(({ key }) => key === rule.key)?.test,
    ];
    if (problem || !test) throw invalid("rule", problem ?? "");
    const [part = ""] = rule.key.split(".");
    const sent = await context.db
      .select({
        candidateId: admissionCases.candidateId,
        at: applications.submittedAt,
        answers: sql<
          Partial<ApplicationAnswers>
        >`jsonb_strip_nulls(jsonb_build_object(${part}::text, ${applications.answers} -> ${part}::text))`,
      })
      .from(admissionCases)
      .innerJoin(applications, eq(applications.id, admissionCases.applicationId))
      .where(eq(admissionCases.programmeId, programmeId));
    const [{ timeZone }, locate] = [await readSettings(context.db), await locator(context)];
    const failing: CaseKey[] = [];
    let unknown = 0;
    for (const [index, { candidateId, at, answers }] of sent.entries()) {
      // Other requests get their turn.
      if (index % 500 === 499) await setImmediate();
      const met = meets(rule, test, answerTo(rule.key, answers), { day: dateIn(at, timeZone), locate });
      if (met === undefined) unknown += 1;
      else if (!met) failing.push({ candidateId, programmeId });
    }
    return { judged: sent.length - unknown, unknown, letIn: 0, ...(await whatBecameOf(context, failing)) };
  });

export const tryPassMark = procedure({
  access: ["admissions.setup"],
  route: "GET /assessment-bank/{id}/trial",
  summary:
    "Say whom another pass mark would have failed or passed, by each person's best attempt, and what became of them",
  pool: "long",
})
  .input(markTrialInput)
  .output(trial)
  .handler(async ({ input: { id, passMark, ...draft }, context }) => {
    const { db } = context;
    const stored = await db
      .select({ id: assessmentVersions.id })
      .from(assessmentVersions)
      .where(eq(assessmentVersions.assessmentId, id))
      .orderBy(assessmentVersions.number);
    const versions: Version[] = [];
    for (const version of stored) versions.push(await readVersion(db, version.id));
    const latest = found(versions.slice(-1));
    const outOf = draft.outOf ?? latest.outOf;
    if (passMark > outOf) throw invalid("passMark", `Please enter a pass mark of at most ${outOf}.`);
    // An earlier version may have had another number of questions, so the mark is taken as a share.
    const { rows } = await db.execute<{
      candidateId: string;
      programmeId: string;
      passed: boolean;
      wouldPass: boolean;
    }>(sql`
      select candidate_id as "candidateId", programme_id as "programmeId", bool_or(passed) as passed,
        bool_or(score * ${outOf}::int >= ${passMark}::int * out_of) as "wouldPass"
      from ${attempts} join unnest(${sql.param(idsOf(versions))}::uuid[], ${sql.param(versions.map((version) => version.outOf))}::int[])
        version(version_id, out_of) using (version_id)
      where score is not null and set_aside_at is null group by 1, 2`);
    return {
      ...{ judged: rows.length, unknown: 0, letIn: rows.filter((row) => !row.passed && row.wouldPass).length },
      ...(await whatBecameOf(
        context,
        rows.filter((row) => row.passed && !row.wouldPass),
      )),
    };
  });
