import { and, count, eq, inArray, isNotNull, isNull, not, type SQL, sql } from "drizzle-orm";
import * as z from "zod";
import {
  type AssessmentDetails,
  assessmentBank,
  assessmentDetails,
  assignmentInput,
  trialInput,
} from "~/features/assessments/admin-schemas";
import { TASK_PASS_SCORE } from "~/features/assessments/labels";
import { countedQuestions } from "~/features/assessments/marking";
import { runResult, track } from "~/features/assessments/schemas";
import { findProgramme } from "~/features/school/server/programmes";
import { programmes } from "~/features/school/server/tables";
import { LANGUAGES, type Language } from "~/platform/code";
import { byId, DONE, done } from "~/platform/fields";
import type { Database } from "~/platform/server/database/connection";
import { lockForEdit, mergeEdit } from "~/platform/server/edits";
import { found, invalid } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { tryProgram } from "./answers";
import type { Content, Workpiece } from "./revising";
import { readWorkpiece, revisionOf } from "./revising";
import { answers, assessments, assessmentVersions, attempts, programmeAssessments } from "./tables";
import { readVersion } from "./versions";

function summaryOf(id: string, { title, hasDraft, latest }: Workpiece, content: Content) {
  const choiceCount = content.questions.filter(({ kind }) => kind === "choice").length;
  const counts = {
    choiceCount,
    taskCount: content.questions.length - choiceCount,
    outOf: countedQuestions(content).length,
  };
  return { ...content, ...counts, id, title, hasDraft, version: latest?.number ?? 0 };
}

declare module "~/platform/server/events" {
  interface Events {
    /** The programme had no assessment and now has one, or the other way round. */
    assessmentAssigned: { programmeId: string };
  }
}

const standsHandedIn = and(isNotNull(attempts.submittedAt), isNull(attempts.setAsideAt));

function handedIn(db: Database, assessmentId: string): SQL | undefined {
  const versions = db
    .select({ id: assessmentVersions.id })
    .from(assessmentVersions)
    .where(eq(assessmentVersions.assessmentId, assessmentId));
  return and(inArray(attempts.versionId, versions), standsHandedIn);
}

export const getBank = procedure({
  access: ["admissions.setup"],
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
    const all = await db.select().from(assessments).orderBy(assessments.title, assessments.id);

    const totalOf = (some: typeof results): number => some.reduce((sum, { total }) => sum + total, 0);
    const summaries = await Promise.all(
      all.map(async ({ id }) => {
        const [piece, own] = [await readWorkpiece(db, id), results.filter((row) => row.id === id)];
        return {
          ...summaryOf(id, piece, piece.latest ?? piece.content),
          taken: totalOf(own),
          passed: totalOf(own.filter((row) => row.passed)),
        };
      }),
    );
    const chosen = await db.select().from(programmeAssessments);
    const assignments = (
      await db.select().from(programmes).where(not(programmes.archived)).orderBy(programmes.position)
    ).map(({ id, code, name }) => {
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
  assessmentId: string,
  { questions }: Content,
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
  access: ["admissions.setup"],
  route: "GET /assessment-bank/{id}",
  summary: "Read an assessment's latest version or its draft, with its keys and how each question fares",
})
  .input(byId.extend({ draft: z.boolean().default(false) }))
  .output(assessmentDetails)
  .handler(async ({ input, context: { db } }) => {
    const piece = await readWorkpiece(db, input.id);
    const content = (!input.draft && piece.latest) || piece.content;
    return {
      ...summaryOf(input.id, piece, content),
      revision: revisionOf(content),
      results: await questionResults(db, input.id, content),
    };
  });

export const tryTask = procedure({
  access: ["admissions.setup"],
  route: "POST /assessment-bank/{id}/questions/{questionId}/run",
  summary: "Run code against a task's examples, or all of its tests",
})
  .input(trialInput)
  .output(runResult)
  .handler(async ({ input, context }) => {
    const { content, latest } = await readWorkpiece(context.db, input.id);
    const questions = [...content.questions, ...(latest?.questions ?? [])];
    return tryProgram(
      context,
      found(questions.filter(({ id }) => id === input.questionId)),
      input,
      input.withHiddenTests,
    );
  });

export const assignAssessments = procedure({
  access: ["admissions.setup"],
  route: "PUT /programmes/{course}/assessments",
  summary: "Choose a program's assessment on each track, or none",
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
    await context.db.delete(programmeAssessments).where(eq(programmeAssessments.programmeId, programmeId));
    for (const name of edit.standard ? track.options : []) {
      const assessmentId = edit[name] ?? edit.standard ?? "";
      const [stored] = await context.db
        .select()
        .from(assessments)
        .where(eq(assessments.id, assessmentId))
        .for("key share");
      if (!stored) throw invalid(name, "Please choose an assessment.");
      if (!(await readWorkpiece(context.db, assessmentId)).latest)
        throw invalid(name, "Please publish this assessment first.");
      await context.db.insert(programmeAssessments).values({ programmeId, track: name, assessmentId });
    }
    if (Boolean(edit.standard) !== assigned.length > 0) await publish(context, "assessmentAssigned", { programmeId });
    return DONE;
  });
