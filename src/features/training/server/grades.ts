import { and, eq, isNull, ne } from "drizzle-orm";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { lockCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { updateRecord } from "~/features/candidates/server/record";
import { gradesInput } from "~/features/training/schemas";
import { DONE, done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { procedure } from "~/platform/server/procedure";
import { grades, measures } from "./tables";

interface Cell {
  measureId: string;
  gradeId: number | null;
  value: number | null;
}

/** The overall override first, then the skills. */
export function readSheet({ db }: Scope, candidateId: string, programmeId: string): Promise<Cell[]> {
  return db
    .select({ measureId: measures.id, gradeId: grades.id, value: grades.value })
    .from(measures)
    .leftJoin(
      grades,
      and(eq(grades.measureId, measures.id), eq(grades.candidateId, candidateId), isNull(grades.replacedAt)),
    )
    .where(and(eq(measures.programmeId, programmeId), ne(measures.kind, "extra")))
    .orderBy(measures.position);
}

export async function refreshOverallGrade(scope: Scope, candidateId: string, programmeId: string): Promise<void> {
  const [override = null, ...skills] = (await readSheet(scope, candidateId, programmeId)).map(({ value }) => value);
  await updateRecord(scope, candidateId, { overallGrade: overallGrade(override, skills) });
}

export const saveGrades = procedure({
  access: ["admin"],
  route: "PUT /candidates/{id}/grades",
  summary: "Replace a candidate's grades in their current program",
  audit: "grades.saved",
})
  .input(gradesInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { db, now, actor } = context;
    const { id: candidateId, programmeId } = await lockCandidate(context, visibleCandidate(actor, input.id));
    context.about({ candidateId });
    const given = [input.overall, ...input.skills];
    for (const [position, { measureId, gradeId, value: before }] of (
      await readSheet(context, candidateId, programmeId)
    ).entries()) {
      const value = given[position] ?? null;
      if (value === before) continue;
      if (gradeId) await db.update(grades).set({ replacedAt: now }).where(eq(grades.id, gradeId));
      await db.insert(grades).values({ candidateId, measureId, value, recordedBy: actor.id, recordedAt: now });
    }
    await refreshOverallGrade(context, candidateId, programmeId);
    return DONE;
  });
