import { and, desc, eq, isNotNull, isNull } from "drizzle-orm";
import { answers, assessmentVersions, attempts } from "~/features/assessments/server/tables";
import type { Candidate } from "~/features/candidates/server/access";
import type { CandidateProfile } from "~/features/candidates/views";
import { isWritten } from "~/platform/code";
import type { Scope } from "~/platform/server/context";

/** The coding answers of the latest marked attempt. Of the tests only the count leaves, since most are hidden. */
export async function readAssessedCode({ db }: Scope, candidate: Candidate): Promise<CandidateProfile["assessedCode"]> {
  const [attempt] = await db
    .select({ id: attempts.id, questions: assessmentVersions.questions })
    .from(attempts)
    .innerJoin(assessmentVersions, eq(assessmentVersions.id, attempts.versionId))
    .where(
      and(
        eq(attempts.candidateId, candidate.id),
        eq(attempts.programmeId, candidate.programmeId),
        isNotNull(attempts.passed),
        isNull(attempts.setAsideAt),
      ),
    )
    .orderBy(desc(attempts.submittedAt))
    .limit(1);
  if (!attempt) return [];
  const given = await db.select().from(answers).where(eq(answers.attemptId, attempt.id));
  return attempt.questions.flatMap((question) => {
    const row = given.find(({ questionId }) => questionId === question.id);
    if (question.kind !== "code" || !row || !("code" in row.answer)) return [];
    if (!isWritten(row.answer.code, question.starters[row.answer.language])) return [];
    const run = (row.tests ?? []).filter(({ verdict }) => verdict !== "not_run");
    return {
      task: question.prompt,
      language: row.answer.language,
      code: row.answer.code,
      testsRun: run.length,
      testsPassed: run.filter(({ verdict }) => verdict === "passed").length,
      handScore: row.handScore,
    };
  });
}
