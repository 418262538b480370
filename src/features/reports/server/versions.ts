import { desc, eq } from "drizzle-orm";
import { assessments, assessmentVersions } from "~/features/assessments/server/tables";
import { readVersion, type Version } from "~/features/assessments/server/versions";
import type { Scope } from "~/platform/server/context";

/** Every version: by title, and of one assessment the latest first. */
export async function readVersions({ db }: Scope): Promise<Version[]> {
  const rows = await db
    .select({ id: assessmentVersions.id })
    .from(assessmentVersions)
    .innerJoin(assessments, eq(assessments.id, assessmentVersions.assessmentId))
    .orderBy(assessments.title, assessments.id, desc(assessmentVersions.number));
  const versions = [];
  for (const { id } of rows) versions.push(await readVersion(db, id));
  return versions;
}
