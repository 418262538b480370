import type { SQLWrapper } from "drizzle-orm";
import { and, desc, eq, getTableColumns, not, type SQL, sql } from "drizzle-orm";
import { countedQuestions } from "~/features/assessments/marking";
import { assessmentOffer, byTrack, type Track } from "~/features/assessments/schemas";
import { programmes } from "~/features/school/server/tables";
import { listOf } from "~/platform/lists";
import type { Scope } from "~/platform/server/context";
import { type Database, onlyRow } from "~/platform/server/database/connection";
import { prepared } from "~/platform/server/database/prepared";
import type { Events } from "~/platform/server/events";
import { procedure } from "~/platform/server/procedure";
import { keyIsPublic } from "./shipped/published";
import { assessments, assessmentVersions, programmeAssessments } from "./tables";

export type Version = typeof assessmentVersions.$inferSelect &
  Record<"title" | "path", string> &
  Record<"outOf" | "choiceCount" | "taskCount", number> & { publicKey: boolean };

/** Where the school's own assessments are taken. */
const COMMON_PATH = "/exam-pt1";

/** Safe to keep, because versions never change. It spares every saved answer a read of all the questions. */
const versions = new Map<string, Version>();

export async function readVersion(db: Database, id: string): Promise<Version> {
  const known = versions.get(id);
  if (known) return known;
  const row = onlyRow(
    await db
      .select({ ...getTableColumns(assessmentVersions), title: assessments.title, path: assessments.path })
      .from(assessmentVersions)
      .innerJoin(assessments, eq(assessments.id, assessmentVersions.assessmentId))
      .where(eq(assessmentVersions.id, id)),
  );
  const choiceCount = row.questions.filter(({ kind }) => kind === "choice").length;
  const version = {
    ...row,
    path: row.path ?? COMMON_PATH,
    choiceCount,
    taskCount: row.questions.length - choiceCount,
    outOf: countedQuestions(row).length,
    publicKey: keyIsPublic(countedQuestions(row)),
  };
  versions.set(id, version);
  return version;
}

/** The latest version of each programme's assessment on a track. */
export function offeredVersions(
  db: Database,
  track: Track,
): Promise<Record<"versionId" | "programmeId" | "course" | "courseName", string>[]> {
  return readOffered(db, { track });
}

const readOffered = prepared((db) =>
  db
    .selectDistinctOn([programmes.position, programmes.id], {
      versionId: assessmentVersions.id,
      programmeId: programmes.id,
      course: programmes.code,
      courseName: programmes.name,
    })
    .from(programmeAssessments)
    .innerJoin(programmes, eq(programmes.id, programmeAssessments.programmeId))
    .innerJoin(assessmentVersions, eq(assessmentVersions.assessmentId, programmeAssessments.assessmentId))
    .where(and(eq(programmeAssessments.track, sql.placeholder("track")), not(programmes.archived)))
    .orderBy(programmes.position, programmes.id, desc(assessmentVersions.number)),
);

/** Whether the school has any whose answers are not in Foothold's source code. */
export async function hasPrivateAssessment(db: Database): Promise<boolean> {
  const { id, assessmentId, number } = assessmentVersions;
  const latest = await db
    .selectDistinctOn([assessmentId], { id })
    .from(assessmentVersions)
    .orderBy(assessmentId, desc(number));
  for (const version of latest) if (!(await readVersion(db, version.id)).publicKey) return true;
  return false;
}

export const listAssessments = procedure({
  access: "anyone",
  route: "GET /assessments",
  summary: "List each program's assessment on a track",
})
  .input(byTrack)
  .output(listOf(assessmentOffer))
  .handler(async ({ input, context: { db } }) => {
    const offered = await offeredVersions(db, input.track);
    const items = await Promise.all(
      offered.map(async (offer) => ({ ...offer, ...(await readVersion(db, offer.versionId)) })),
    );
    return { items, total: items.length };
  });

export function hasAssessment(programmeId: SQLWrapper | string): SQL<boolean> {
  // Nested, so that Drizzle keeps the table's name before the column's.
  return sql`exists (${sql`select from ${programmeAssessments} given where given.programme_id = ${programmeId}`})`;
}

export async function isAssessed({ db }: Scope, programmeId: string): Promise<boolean> {
  return (await db.$count(programmeAssessments, eq(programmeAssessments.programmeId, programmeId))) > 0;
}

export async function unassignAssessments({ db }: Scope, { programmeId }: Events["programmeDeleting"]): Promise<void> {
  await db.delete(programmeAssessments).where(eq(programmeAssessments.programmeId, programmeId));
}

export const assessesAnybody = async ({ db }: Scope): Promise<boolean> => (await db.$count(assessments)) > 0;
