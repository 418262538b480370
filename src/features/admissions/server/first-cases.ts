import { and, eq, isNotNull, isNull } from "drizzle-orm";
import { union } from "drizzle-orm/pg-core";
import { attempts } from "~/features/assessments/server/tables";
import { lockCandidates } from "~/features/candidates/server/access";
import { candidates } from "~/features/candidates/server/tables";
import { inTransaction, type Scope } from "~/platform/server/context";
import { refreshCase } from "./cases";
import { admissionCases, applications } from "./tables";

/** A database from before the queue existed has applicants but no cases. All or nothing, so it is done once. */
export async function openFirstCases(outer: Scope): Promise<void> {
  const { db } = outer;
  if ((await db.select({ id: admissionCases.id }).from(admissionCases).limit(1)).length > 0) return;
  const keysIn = (table: typeof applications | typeof attempts) =>
    db
      .select({ candidateId: table.candidateId, programmeId: table.programmeId })
      .from(table)
      .innerJoin(candidates, and(eq(candidates.id, table.candidateId), isNull(candidates.erasedAt)));
  const keys = await union(keysIn(applications), keysIn(attempts).where(isNotNull(attempts.submittedAt)));
  if (keys.length === 0) return;
  await inTransaction(outer, async (scope) => {
    await lockCandidates(scope, undefined);
    for (const { candidateId, programmeId } of keys) await refreshCase(scope, candidateId, programmeId);
  });
}
