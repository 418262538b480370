import { and, count, desc, eq, inArray, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import {
  type AssessmentDetails,
  assessmentBank,
  assessmentDetails,
  assignmentInput,
  trialInput,
} from "~/features/assessments/admin-schemas";
import { TASK_PASS_SCORE } from "~/features/assessments/labels";
import { runResult, track } from "~/features/assessments/schemas";
import { findProgramme } from "~/features/school/server/programmes";
import { programmes } from "~/features/school/server/tables";
import { LANGUAGES, type Language } from "~/platform/code";
import { byId, DONE, done } from "~/platform/fields";
import type { Database } from "~/platform/server/database/connection";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { found, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { tryProgram } from "./answers";
import { answers, assessments, assessmentVersions, attempts, programmeAssessments } from "./tables";
import { readVersion, type Version } from "./versions";

export async function latestVersion(db: Database, assessmentId: string): Promise<Version> {
  const { id, number } = assessmentVersions;
  const latest = await db
    .select({ id })
    .from(assessmentVersions)
    .where(eq(assessmentVersions.assessmentId, assessmentId))
    .orderBy(desc(number))
    .limit(1);
  return readVersion(db, found(latest).id);
}

const summaryOf = (version: Version) => ({ ...version, id: version.assessmentId, version: version.number });

const standsHandedIn = and(isNotNull(attempts.submittedAt), isNull(attempts.setAsideAt));

function handedIn(db: Database, assessmentId: string): SQL | undefined {
  const versions = db
    .select({ id: assessmentVersions.id })
    .from(assessmentVersions)
    .where(eq(assessmentVersions.assessmentId, assessmentId));
  return and(inArray(attempts.versionId, versions), standsHandedIn);
}

export const getBank = procedure({
  access: ["admin"],
  route: "GET /assessment-bank",
  summary: "List the assessments, which program uses which, and the languages that can be run",
})
  .output(assessmentBank)
  .handler(async ({ context: { db, services } }) => {
    const { versionId, passed } = attempts;
    const byVersion = db
      .select({ versionId, passed, total: count().as("total") })
      .from(attempts)
      .where(standsHandedIn)
      .groupBy(passed, versionId)
      .as("by_version");
    const results = await db
      .select({ id: assessmentVersions.assessmentId, passed: byVersion.passed, total: byVersion.total })
      .from(byVersion)
      .innerJoin(assessmentVersions, eq(assessmentVersions.id, byVersion.versionId));
    const latest = await db
      .selectDistinctOn([assessments.title, assessments.id], { id: assessmentVersions.id })
      .from(assessments)
      .innerJoin(assessmentVersions, eq(assessmentVersions.assessmentId, assessments.id))
      .orderBy(assessments.title, assessments.id, desc(assessmentVersions.number));
    const totalOf = (some: typeof results): number => some.reduce((sum, { total }) => sum + total, 0);
    const summaries = (await Promise.all(latest.map(({ id }) => readVersion(db, id)))).map((version) => {
      const own = results.filter(({ id }) => id === version.assessmentId);
      return { ...summaryOf(version), taken: totalOf(own), passed: totalOf(own.filter((row) => row.passed)) };
    });
    const chosen = await db.select().from(programmeAssessments);
    const assignments = (await db.select().from(programmes).orderBy(programmes.position)).map(({ id, code, name }) => {
      const on = (wanted: string) =>
        chosen.find((row) => row.programmeId === id && row.track === wanted)?.assessmentId ?? null;
      return { course: code, courseName: name, standard: on("standard"), bootcamp: on("bootcamp") };
    });
    const languages = Object.keys(LANGUAGES) as Language[];
    const works = await Promise.all(languages.map(services.sandbox.canRun));
    return { assessments: summaries, assignments, runnable: languages.filter((_, index) => works[index]) };
  });

/** An edit gives a question a new id, so the counts are always about the question as it stands. */
async function questionResults(
  db: Database,
  { assessmentId, questions }: Version,
): Promise<AssessmentDetails["results"]> {
  const counted = handedIn(db, assessmentId);
  const asked = new Map<string, number>();
  for (const { versionId, taken } of await db
    .select({ versionId: attempts.versionId, taken: count() })
    .from(attempts)
    .where(counted)
    .groupBy(attempts.versionId)) {
    for (const { id } of (await readVersion(db, versionId)).questions) asked.set(id, (asked.get(id) ?? 0) + taken);
  }
  const keys = questions.flatMap((question) => (question.kind === "choice" ? question.rightOptionId : []));
  const isRight = sql`${answers.answer}->>'optionId' = any(${sql.param(keys)}::text[]) or coalesce(${answers.handScore}, ${answers.testScore}) >= ${TASK_PASS_SCORE}`;
  const right = await db
    .select({ questionId: answers.questionId, total: count() })
    .from(answers)
    .innerJoin(attempts, eq(attempts.id, answers.attemptId))
    .where(and(counted, sql`(${isRight})`))
    .groupBy(answers.questionId);
  return questions.map(({ id }) => ({
    questionId: id,
    asked: asked.get(id) ?? 0,
    right: right.find(({ questionId }) => questionId === id)?.total ?? 0,
  }));
}

export const getAssessment = procedure({
  access: ["admin"],
  route: "GET /assessment-bank/{id}",
  summary: "Read an assessment's latest version, with its keys and how each question fares",
})
  .input(byId)
  .output(assessmentDetails)
  .handler(async ({ input, context: { db } }) => {
    const version = await latestVersion(db, input.id);
    return { ...summaryOf(version), results: await questionResults(db, version) };
  });

export const tryTask = procedure({
  access: ["admin"],
  route: "POST /assessment-bank/{id}/questions/{questionId}/run",
  summary: "Run code against a task's examples, or all of its tests",
})
  .input(trialInput)
  .output(runResult)
  .handler(async ({ input, context }) => {
    const { questions } = await latestVersion(context.db, input.id);
    return tryProgram(
      context,
      found(questions.filter(({ id }) => id === input.questionId)),
      input,
      input.withHiddenTests,
    );
  });

export const assignAssessments = procedure({
  access: ["admin"],
  route: "PUT /programmes/{course}/assessments",
  summary: "Choose a program's assessment on each track",
  audit: "assessments.assigned",
})
  .input(assignmentInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id: programmeId } = await findProgramme(context, input.course);
    context.about({ targetId: programmeId });
    await lockForEdit(context, programmeId);
    const assigned = await context.db
      .select()
      .from(programmeAssessments)
      .where(eq(programmeAssessments.programmeId, programmeId));
    const edit = mergeEdit(input, Object.fromEntries(assigned.map((row) => [row.track, row.assessmentId])), {
      standard: "standard assessment",
      bootcamp: "assessment for bootcamp graduates",
    });
    for (const name of track.options) {
      const assessmentId = edit[name];
      if ((await context.db.$count(assessments, eq(assessments.id, assessmentId))) === 0)
        throw invalid(name, "Please choose an assessment.");
      await context.db
        .insert(programmeAssessments)
        .values({ programmeId, track: name, assessmentId })
        .onConflictDoUpdate({
          target: [programmeAssessments.programmeId, programmeAssessments.track],
          set: { assessmentId },
        });
    }
    return DONE;
  });
