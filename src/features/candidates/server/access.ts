import { and, eq, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { personWithin } from "~/features/accounts/server/reach";
import { may } from "~/platform/permissions";
import type { Actor, ActorScope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { candidates } from "./tables";

export type Candidate = typeof candidates.$inferSelect;

/** Not erased, and held by `lockCandidate`. */
export type LockedCandidate = Candidate & { email: string };

export const shownToEmployers: SQL = sql`(${and(
  eq(candidates.available, true),
  eq(candidates.sharedWithEmployers, true),
  isNotNull(candidates.emailConfirmedAt),
)})`;

function roleFilter(actor: Actor): SQL | undefined {
  const { role, organizationId, organizationApproved, candidateId } = actor;
  if (may(actor, "people.read")) return personWithin(actor, candidates.id);
  if (role === "student" && candidateId) return eq(candidates.id, candidateId);
  if (!organizationId || !organizationApproved) return undefined;
  if (role === "employer") return shownToEmployers;
  if (role === "university") {
    return and(eq(candidates.universityId, organizationId), eq(candidates.sharedWithUniversity, true));
  }
  return undefined;
}

/** Which candidates an actor may see. A role with no rule sees nobody. */
export function visibleCandidates(actor: Actor): SQL {
  return sql`(${and(isNull(candidates.erasedAt), roleFilter(actor) ?? sql`false`)})`;
}

export function visibleCandidate(actor: Actor, id: string): SQL | undefined {
  return and(eq(candidates.id, id), visibleCandidates(actor));
}

export async function findCandidate({ db, actor }: ActorScope, id: string): Promise<Candidate> {
  return found(await db.select().from(candidates).where(visibleCandidate(actor, id)));
}
