import { and, eq, isNull, ne, sql } from "drizzle-orm";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { lockCandidate, visibleCandidate } from "~/features/candidates/server/access";
import { copyOverallGrades } from "~/features/candidates/server/record";
import { candidates } from "~/features/candidates/server/tables";
import { gradesInput } from "~/features/training/schemas";
import { DONE, done } from "~/platform/fields";
import type { Scope } from "~/platform/server/context";
import { insertRows, isAnyOf, updateRows } from "~/platform/server/database/bulk";
import { procedure } from "~/platform/server/procedure";
import { grades, measures } from "./tables";

interface Cell {
  measureId: string;
  value: number | null;
}

/** The overall override first, then the skills. */
export function readSheet({ db }: Scope, candidateId: string, programmeId: string): Promise<Cell[]> {
  return db
    .select({ measureId: measures.id, value: grades.value })
    .from(measures)
    .leftJoin(
      grades,
      and(eq(grades.measureId, measures.id), eq(grades.candidateId, candidateId), isNull(grades.replacedAt)),
    )
    .where(and(eq(measures.programmeId, programmeId), ne(measures.kind, "extra")))
    .orderBy(measures.position);
}

/** Brings up to date the copy that lists sort by, which is of each person's current programme. */
export async function refreshOverallGrades(scope: Scope, candidateIds: string[]): Promise<void> {
  const sheets = await scope.db
    .select({
      id: candidates.id,
      values: sql<(number | null)[]>`array_agg(${grades.value} order by ${measures.position})`,
    })
    .from(candidates)
    .innerJoin(measures, and(eq(measures.programmeId, candidates.programmeId), ne(measures.kind, "extra")))
    .leftJoin(
      grades,
      and(eq(grades.measureId, measures.id), eq(grades.candidateId, candidates.id), isNull(grades.replacedAt)),
    )
    .where(isAnyOf(candidates.id, candidateIds))
    .groupBy(candidates.id);
  await copyOverallGrades(
    scope,
    sheets.map(({ id, values: [override = null, ...skills] }) => ({
      id,
      overallGrade: overallGrade(override, skills),
    })),
  );
}

export interface GradeChange {
  candidateId: string;
  measureId: string;
  /** Null clears the grade. */
  value: number | null;
}

const cellOf = ({ candidateId, measureId }: Omit<GradeChange, "value">): string => `${candidateId} ${measureId}`;

/** Keeps the old values as history, and returns how many grades really changed. The candidates must be locked. */
export async function recordGrades(
  scope: Scope,
  changes: GradeChange[],
  origin: Pick<typeof grades.$inferInsert, "via" | "recordedBy">,
): Promise<number> {
  const { db, now } = scope;
  const people = changes.map(({ candidateId }) => candidateId);
  const rows = await db
    .select()
    .from(grades)
    .where(and(isAnyOf(grades.candidateId, people), isNull(grades.replacedAt)));
  const current = new Map(rows.map((row) => [cellOf(row), row]));
  const wanted = new Map(changes.map((change) => [cellOf(change), change]));
  const changed = [...wanted.values()].filter(
    (change) => change.value !== (current.get(cellOf(change))?.value ?? null),
  );
  const replaced = changed.flatMap((change) => current.get(cellOf(change)) ?? []);
  await updateRows(
    db,
    grades,
    ["id"],
    replaced.map(({ id }) => ({ id, replacedAt: now })),
  );
  await insertRows(
    db,
    grades,
    changed.map(({ candidateId, measureId, value }) => ({ candidateId, measureId, value, ...origin, recordedAt: now })),
  );
  await refreshOverallGrades(scope, [...new Set(changed.map(({ candidateId }) => candidateId))]);
  return changed.length;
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
    const { id: candidateId, programmeId } = await lockCandidate(context, visibleCandidate(context.actor, input.id));
    context.about({ candidateId });
    const given = [input.overall, ...input.skills];
    const sheet = await readSheet(context, candidateId, programmeId);
    const changes = sheet.map(({ measureId }, position) => ({
      candidateId,
      measureId,
      value: given[position] ?? null,
    }));
    await recordGrades(context, changes, { recordedBy: context.actor.id });
    return DONE;
  });
