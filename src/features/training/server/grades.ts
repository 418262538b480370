import { and, eq, isNotNull, isNull, ne, sql } from "drizzle-orm";
import { holds, journeyWithin, OUT_OF_REACH } from "~/features/accounts/server/reach";
import type { WeighedGrade } from "~/features/candidates/grade-sheet";
import { overallGrade } from "~/features/candidates/grade-sheet";
import { visibleCandidate } from "~/features/candidates/server/access";
import { noteChange } from "~/features/candidates/server/life/changes";
import { copyOverallGrades } from "~/features/candidates/server/life/lives";
import { holdPeople, lockCandidate, lockCandidates } from "~/features/candidates/server/locks";
import { candidates } from "~/features/candidates/server/tables";
import { measures } from "~/features/school/server/tables";
import { gradeParts } from "~/features/training/grade-parts";
import { gradesInput } from "~/features/training/schemas";
import { DONE, done } from "~/platform/fields";
import { candidateIdsOf, idsOf } from "~/platform/grouping";
import type { Scope, TransactionScope } from "~/platform/server/context";
import { insertRows, isAnyOf, updateRows } from "~/platform/server/database/bulk";
import { onlyRow } from "~/platform/server/database/connection";
import { preparedForIds } from "~/platform/server/database/prepared";
import { partsToWrite } from "~/platform/server/edits";
import { conflict, forbidden, invalid } from "~/platform/server/errors";
import type { Asked, Events } from "~/platform/server/events";
import type { Say } from "~/platform/server/merging";
import { clashes, rowsOfBoth } from "~/platform/server/merging";
import { procedure } from "~/platform/server/procedure";
import { grades } from "./tables";

interface Cell {
  measureId: string;
  label: string;
  value: number | null;
}

/** The overall override first, then the skills. */
export function readSheet({ db }: Scope, candidateId: string, programmeId: string): Promise<Cell[]> {
  return db
    .select({ measureId: measures.id, label: measures.label, value: grades.value })
    .from(measures)
    .leftJoin(
      grades,
      and(eq(grades.measureId, measures.id), eq(grades.candidateId, candidateId), isNull(grades.replacedAt)),
    )
    .where(and(eq(measures.programmeId, programmeId), ne(measures.kind, "extra")))
    .orderBy(measures.position);
}

const readSheets = preparedForIds((db, among) =>
  db
    .select({
      id: candidates.id,
      stored: candidates.overallGrade,
      values: sql<
        WeighedGrade[]
      >`json_agg(json_build_object('value', ${grades.value}, 'weight', ${measures.weight}) order by ${measures.position})`,
    })
    .from(candidates)
    .innerJoin(measures, and(eq(measures.programmeId, candidates.programmeId), ne(measures.kind, "extra")))
    .leftJoin(
      grades,
      and(eq(grades.measureId, measures.id), eq(grades.candidateId, candidates.id), isNull(grades.replacedAt)),
    )
    .where(among(candidates.id))
    .groupBy(candidates.id),
);

/** Brings up to date the copy that lists sort by, which is of each person's current programme. */
export async function copyGrades(scope: TransactionScope, { ids }: Events["peopleChanged"]): Promise<void> {
  const sheets = await readSheets(scope.db, ids);
  await copyOverallGrades(
    scope,
    sheets.flatMap(({ id, stored, values: [override, ...skills] }) => {
      const grade = overallGrade(override?.value ?? null, skills);
      return grade === stored ? [] : [{ id, overallGrade: grade }];
    }),
  );
}

export interface GradeChange {
  candidateId: string;
  measureId: string;
  /** Null clears the grade. */
  value: number | null;
  at?: Date | undefined;
}

const cellOf = ({ candidateId, measureId }: Omit<GradeChange, "value">): string => `${candidateId} ${measureId}`;

/** Keeps the old values as history, and returns how many grades really changed.  */
export async function recordGrades(
  scope: TransactionScope,
  changes: GradeChange[],
  origin: Pick<typeof grades.$inferInsert, "via" | "recordedBy">,
): Promise<number> {
  const { db, now } = scope;
  if (changes.length === 0) return 0;
  const people = candidateIdsOf(changes);
  await holdPeople(scope, people);
  const rows = await db
    .select()
    .from(grades)
    .where(and(isAnyOf(grades.candidateId, people), isNull(grades.replacedAt)));
  const current = new Map(rows.map((row) => [cellOf(row), row]));
  const wanted = new Map(changes.map((change) => [cellOf(change), change]));
  const changed = [...wanted.values()].filter(
    (change) => change.value !== (current.get(cellOf(change))?.value ?? null),
  );
  const replaced = changed.flatMap((change) => {
    const before = current.get(cellOf(change));
    return before ? [{ id: before.id, replacedAt: change.at ?? now }] : [];
  });
  await updateRows(db, grades, ["id"], replaced);
  await insertRows(
    db,
    grades,
    changed.map(({ candidateId, measureId, value, at = now }) => ({
      candidateId,
      measureId,
      value,
      ...origin,
      recordedAt: at,
    })),
  );
  await noteChange(scope, "grades", candidateIdsOf(changed));
  return changed.length;
}

export const saveGrades = procedure({
  access: ["cohorts.grade"],
  route: "PUT /candidates/{id}/grades",
  summary: "Replace a candidate's grades in their current program",
  audit: "grades.saved",
})
  .input(gradesInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { id: candidateId, programmeId } = await lockCandidate(context, visibleCandidate(context.actor, input.id));
    if (!(await holds(context, journeyWithin(context.actor, candidateId, programmeId)))) throw forbidden(OUT_OF_REACH);
    context.about({ candidateId });
    const given = [input.overall, ...input.skills];
    const sheet = await readSheet(context, candidateId, programmeId);
    if (input.skillNames?.some((name, place) => name !== sheet[place + 1]?.label))
      throw conflict("Their program's skills have changed since you opened this. Please load the page again.");
    if (given.slice(sheet.length).some((value) => typeof value === "number"))
      throw invalid("skills", `Their program has only ${sheet.length - 1} skills.`);
    const stored = gradeParts(sheet.map(({ value }) => value));
    const names = Object.keys(stored);
    const written = partsToWrite(
      input,
      stored,
      Object.fromEntries(names.map((name, place) => [name, `${sheet[place]?.label} grade`])),
    );
    const changes = sheet.flatMap(({ measureId }, place) =>
      written.includes(names[place] ?? "") && place < given.length
        ? { candidateId, measureId, value: given[place] ?? null }
        : [],
    );
    await recordGrades(context, changes, { recordedBy: context.actor.id });
    return DONE;
  });

export async function weighAgain(scope: TransactionScope, { programmeId }: Events["skillsWeighed"]): Promise<void> {
  const graded = await lockCandidates(
    scope,
    and(eq(candidates.programmeId, programmeId), isNotNull(candidates.overallGrade)),
  );
  await noteChange(scope, "grades", idsOf(graded));
}

export async function isGraded({ db }: Scope, { measureId }: Asked<"isGraded">): Promise<boolean> {
  return (await db.$count(grades, and(eq(grades.measureId, measureId), isNotNull(grades.value)))) > 0;
}

/** The later grade stands, as if it had been entered over the earlier one. A cleared grade gives way to any. */
export const settleGrades: Say = async (scope, pair) => {
  const { db, now } = scope;
  const rows = await rowsOfBoth(scope, grades, pair);
  const notes = [];
  for (const [own, theirs] of clashes(rows, (a, b) => a.measureId === b.measureId && !a.replacedAt && !b.replacedAt)) {
    const theirsStands = theirs.value !== null && (own.value === null || theirs.recordedAt > own.recordedAt);
    const [standing, past] = theirsStands ? [theirs, own] : [own, theirs];
    const replacedAt = standing.recordedAt > past.recordedAt ? standing.recordedAt : now;
    await db.update(grades).set({ replacedAt }).where(eq(grades.id, past.id));
    if (past.value === null || past.value === standing.value) continue;
    const { label } = onlyRow(await db.select().from(measures).where(eq(measures.id, own.measureId)));
    notes.push(`${label}: the later grade, ${standing.value}, stands. ${past.value} stays in the history.`);
  }
  await noteChange(scope, "grades", [pair.kept.id]);
  return notes.sort();
};
