import { and, eq, isNull, ne, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { isAnyOf } from "~/platform/server/database/bulk";
import type { Database } from "~/platform/server/database/connection";
import { enrolments, grades } from "./tables";

// Grades belong to a person and a programme, so that they carry over. A cohort that they have left keeps its own view.

/** Call it just before these people take another seat in the programme. */
export async function closeEarlierGrades(
  db: Database,
  now: Date,
  programmeId: string,
  candidateIds: string[],
): Promise<void> {
  await db
    .update(enrolments)
    .set({ gradesClosedAt: now })
    .where(
      and(
        isAnyOf(enrolments.candidateId, candidateIds),
        eq(enrolments.programmeId, programmeId),
        ne(enrolments.status, "enrolled"),
        isNull(enrolments.gradesClosedAt),
      ),
    );
}

/** The grades that stood just before an instant. Null means now. */
export function standingAt(instant: SQLWrapper): SQL {
  const cutoff = sql`coalesce(${instant}, 'infinity')`;
  return sql`(${grades.recordedAt} < ${cutoff} and coalesce(${grades.replacedAt}, 'infinity') >= ${cutoff})`;
}
