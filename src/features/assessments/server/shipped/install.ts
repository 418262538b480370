import { randomUUID } from "node:crypto";
import { byTrack, type StoredQuestion } from "~/features/assessments/schemas";
import { assessments, assessmentVersions, programmeAssessments } from "~/features/assessments/server/tables";
import { findProgramme } from "~/features/training/server/programmes";
import { inTransaction, type Scope } from "~/platform/server/context";
import { CYBER_ASSESSMENT } from "./cyber";
import { FULL_STACK_ASSESSMENT } from "./full-stack";
import type { ShippedAssessment } from "./question-bank";

/** Ids are random for each school, so that they say nothing about the key. */
function storedQuestions({ pages }: ShippedAssessment): StoredQuestion[] {
  return pages.flatMap((questions, pageIndex) =>
    questions.map(({ key, options, ...wording }) => {
      const rightOptionId = randomUUID();
      return {
        ...wording,
        id: randomUUID(),
        page: pageIndex + 1,
        kind: "choice" as const,
        options: options.map((text, index) => ({ id: index + 1 === key ? rightOptionId : randomUUID(), text })),
        rightOptionId,
      };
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
    .values(byTrack.shape.track.options.map((track) => ({ programmeId, track, assessmentId })))
    .onConflictDoNothing();
}

/** Adds the shipped assessments that the database lacks, and leaves the others as the school has them. */
export async function installAssessments(outer: Scope): Promise<void> {
  for (const shipped of [FULL_STACK_ASSESSMENT, CYBER_ASSESSMENT]) {
    await inTransaction(outer, (scope) => install(scope, shipped));
  }
}
