import { randomUUID } from "node:crypto";
import type { StoredQuestion } from "~/features/assessments/schemas";
import { storeQuestion } from "~/features/assessments/server/editing";
import { assessments, assessmentVersions, programmeAssessments } from "~/features/assessments/server/tables";
import { findProgramme } from "~/features/school/server/programmes";
import type { Language } from "~/platform/code";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { SHIPPED_ASSESSMENTS } from "./published";
import type { ShippedAssessment } from "./question-bank";

function storedQuestions({ pages }: ShippedAssessment): StoredQuestion[] {
  return pages.flatMap((questions, index) =>
    questions.map((shipped) => {
      const page = index + 1;
      if ("options" in shipped) return storeQuestion(randomUUID(), { ...shipped, page, kind: "choice" });
      return storeQuestion(randomUUID(), {
        ...shipped,
        page,
        kind: "code",
        languages: Object.keys(shipped.starters) as Language[],
      });
    }),
  );
}

async function install(scope: Scope, shipped: ShippedAssessment): Promise<void> {
  const { db } = scope;
  const { title, path, passMark } = shipped;
  const [added] = await db.insert(assessments).values({ title, path }).onConflictDoNothing().returning();
  if (!added) return;
  const assessmentId = added.id;
  await db
    .insert(assessmentVersions)
    .values({ assessmentId, number: 1, passMark, questions: storedQuestions(shipped) });
  const { id: programmeId } = await findProgramme(scope, shipped.course);
  await db
    .insert(programmeAssessments)
    .values(shipped.tracks.map((track) => ({ programmeId, track, assessmentId })))
    .onConflictDoNothing();
}

/** Adds the shipped assessments that the database lacks, and leaves the others as the school has them. */
export async function installAssessments(scope: TransactionScope): Promise<void> {
  for (const shipped of SHIPPED_ASSESSMENTS) await install(scope, shipped);
}
