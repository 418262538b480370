import { desc, eq, sql } from "drizzle-orm";
import { MAX_BACKGROUND_ENTRIES } from "~/features/candidates/background-labels";
import { tooManyEntries } from "~/features/candidates/labels";
import type { ExperienceEntry } from "~/features/candidates/schemas";
import type { CandidateProfile } from "~/features/candidates/views";
import { checkChoice } from "~/features/school/server/lists";
import type { Scope } from "~/platform/server/context";
import { insertRows, updateRows } from "~/platform/server/database/bulk";
import { insertRow } from "~/platform/server/database/rows";
import { invalid } from "~/platform/server/errors";
import { readSettings } from "~/platform/server/settings";
import { say } from "~/platform/words";
import { education, experience } from "./tables";

export interface Background {
  education?: Omit<typeof education.$inferInsert, "candidateId" | "position">[];
  experience?: ExperienceEntry[];
}

/** A merge can leave a list longer than its limit. It may then stay that long, but not grow. */
export function checkGrowth(list: string, { sent, stored, most }: Record<"sent" | "stored" | "most", number>): void {
  if (sent > Math.max(most, stored)) throw invalid(list, say(tooManyEntries(most)));
}

/** Latest first, as a profile shows them. */
export async function readBackground(
  { db }: Scope,
  candidateId: string,
): Promise<Pick<CandidateProfile, "education" | "experience">> {
  return {
    education: await db
      .select()
      .from(education)
      .where(eq(education.candidateId, candidateId))
      .orderBy(sql`coalesce(${education.start}, ${education.end}) desc nulls last`, education.position),
    experience: await db
      .select()
      .from(experience)
      .where(eq(experience.candidateId, candidateId))
      .orderBy(desc(experience.start), experience.position),
  };
}

/** A list that is left out stays as it is. */
export async function replaceBackground(scope: Scope, candidateId: string, background: Background): Promise<void> {
  for (const list of ["education", "experience"] as const) {
    const entries = background[list];
    if (!entries) continue;
    const table = { education, experience }[list];
    const { rowCount } = await scope.db.delete(table).where(eq(table.candidateId, candidateId));
    checkGrowth(list, { sent: entries.length, stored: rowCount ?? 0, most: MAX_BACKGROUND_ENTRIES });
  }
  await addBackground(scope, candidateId, background);
}

/** For a record that has none. */
export async function addBackground({ db }: Scope, candidateId: string, background: Background): Promise<void> {
  const degreeLevels = background.education?.length ? (await readSettings(db)).lists.degreeLevels : undefined;
  for (const [position, entry] of (background.education ?? []).entries()) {
    checkChoice(degreeLevels, entry.degreeLevel, `education[${position}].degreeLevel`);
    await insertRow(db, education, { ...entry, candidateId, position });
  }
  for (const [position, entry] of (background.experience ?? []).entries()) {
    const accomplishments = entry.accomplishments.flatMap((line) => line || []);
    await insertRow(db, experience, { ...entry, accomplishments, candidateId, position });
  }
}

export type EducationRow = typeof education.$inferInsert;

export async function saveEducationRows({ db }: Scope, added: EducationRow[], edited: EducationRow[]): Promise<void> {
  await insertRows(db, education, added);
  await updateRows(db, education, ["candidateId", "position"], edited);
}
