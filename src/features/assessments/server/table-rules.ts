import { eq } from "drizzle-orm";
import { PROGRAM } from "~/features/school/server/table-rules";
import type { Scope } from "~/platform/server/context";
import type { Person } from "~/platform/server/person-rows";
import type { TableRule } from "~/platform/server/table-rules";
import { ABOUT_THE_SCHOOL, NO_TRACE, partOf, rulesFor, shown, withheld } from "~/platform/server/table-rules";
import { assessed } from "./history";
import { keepLongerExtraTime, settleAttempts } from "./merged-attempts";
import * as tables from "./tables";
import { answers, attempts, extraTime } from "./tables";
import { readVersion } from "./versions";

/** What they answered, in words. Marks of single answers and the hidden tests would give the key away. */
async function readAnswers({ db }: Scope, { candidateId }: Person): Promise<object[]> {
  const rows = await db
    .select({ given: answers, versionId: attempts.versionId })
    .from(answers)
    .innerJoin(attempts, eq(attempts.id, answers.attemptId))
    .where(eq(attempts.candidateId, candidateId))
    .orderBy(attempts.startedAt, answers.savedAt);
  const readable = [];
  for (const { given, versionId } of rows) {
    const { attemptId, answer, savedAt } = given;
    const { title, questions } = await readVersion(db, versionId);
    const question = questions.find(({ id }) => id === given.questionId);
    const options = question?.kind === "choice" ? question.options : [];
    const said = "optionId" in answer ? options.find(({ id }) => id === answer.optionId)?.text : answer;
    readable.push({ attemptId, assessment: title, question: question?.prompt, answer: said, savedAt });
  }
  return readable;
}

export const ASSESSMENT_RULES: TableRule[] = rulesFor(tables, {
  attempts: {
    erase: "delete",
    download: {
      file: "assessments",
      columns: {
        programmeId: PROGRAM,
        ...shown("id", "track", "startedAt", "deadline", "submittedAt", "score", "passed"),
        ...shown("setAsideAt", "disownedAt", "upheldAt", "retakeGrantedAt"),
        // Beside the answers, the marks would give away the key.
        ...withheld("marks", "candidateId", "versionId"),
      },
    },
    merge: { by: attempts.candidateId, label: "Assessment attempts", settle: settleAttempts },
    activity: { of: [attempts.candidateId, "candidateId"], times: [attempts.startedAt, attempts.submittedAt] },
    history: assessed,
  },
  answers: { ...partOf(attempts), download: { file: "assessment-answers", read: readAnswers } },
  attemptBrowsers: { ...partOf(attempts), download: { leftOutBecause: "hashes that stand for secrets" } },
  extraTime: {
    erase: "delete",
    download: { file: "extra-time", columns: { minutes: "shown", candidateId: "withheld" } },
    merge: { by: extraTime.candidateId, settle: keepLongerExtraTime },
    ...NO_TRACE,
  },
  assessments: ABOUT_THE_SCHOOL,
  assessmentVersions: ABOUT_THE_SCHOOL,
  assessmentDrafts: ABOUT_THE_SCHOOL,
  programmeAssessments: ABOUT_THE_SCHOOL,
});
