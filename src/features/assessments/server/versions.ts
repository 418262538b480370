import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { assessmentOffer, byTrack, type StoredQuestion, type Track } from "~/features/assessments/schemas";
import { programmes } from "~/features/training/server/tables";
import { listOf } from "~/platform/lists";
import { type Database, onlyRow } from "~/platform/server/database/connection";
import { procedure } from "~/platform/server/procedure";
import { assessments, assessmentVersions, programmeAssessments } from "./tables";

export interface Version {
  title: string;
  path: string;
  passMark: number;
  questions: StoredQuestion[];
}

/** Safe to keep, because versions never change. It spares every saved answer a read of all the questions. */
const versions = new Map<string, Version>();

export async function readVersion(db: Database, id: string): Promise<Version> {
  const { passMark, questions } = assessmentVersions;
  const version =
    versions.get(id) ??
    onlyRow(
      await db
        .select({ title: assessments.title, path: assessments.path, passMark, questions })
        .from(assessmentVersions)
        .innerJoin(assessments, eq(assessments.id, assessmentVersions.assessmentId))
        .where(eq(assessmentVersions.id, id)),
    );
  versions.set(id, version);
  return version;
}

interface Offered {
  versionId: string;
  course: string;
  courseName: string;
  questionCount: number;
}

/** The latest version of each programme's assessment on a track. */
export function offeredVersions(db: Database, track: Track, which?: SQL): Promise<Offered[]> {
  return db
    .selectDistinctOn([programmes.position, programmes.id], {
      versionId: assessmentVersions.id,
      course: programmes.code,
      courseName: programmes.name,
      questionCount: sql<number>`jsonb_array_length(${assessmentVersions.questions})`,
    })
    .from(programmeAssessments)
    .innerJoin(programmes, eq(programmes.id, programmeAssessments.programmeId))
    .innerJoin(assessmentVersions, eq(assessmentVersions.assessmentId, programmeAssessments.assessmentId))
    .where(and(eq(programmeAssessments.track, track), which))
    .orderBy(programmes.position, programmes.id, desc(assessmentVersions.number));
}

export const listAssessments = procedure({
  access: "anyone",
  route: "GET /assessments",
  summary: "List each program's assessment on a track",
})
  .input(byTrack)
  .output(listOf(assessmentOffer))
  .handler(async ({ input, context }) => {
    const items = await offeredVersions(context.db, input.track);
    return { items, total: items.length };
  });
