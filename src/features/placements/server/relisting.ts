import { and, eq } from "drizzle-orm";
import { candidates } from "~/features/candidates/server/tables";
import { undoAvailability } from "~/features/candidates/server/visibility";
import type { Scope } from "~/platform/server/context";

/**
 * Puts a person back on the employers' list, if this offer or job took them off it and they have not left the school.
 * Take back the hire's stage first, since it can cover a withdrawal.
 */
export async function relist(scope: Scope, candidateId: string, causeId: string): Promise<void> {
  const withdrew = and(eq(candidates.id, candidateId), eq(candidates.stage, "withdrew"));
  if (!(await scope.db.$count(candidates, withdrew))) await undoAvailability(scope, candidateId, causeId);
}
