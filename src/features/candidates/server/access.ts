import type { SQLWrapper } from "drizzle-orm";
import { and, eq, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { personWithin } from "~/features/accounts/server/reach";
import { jobApplications } from "~/features/openings/server/tables";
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

/** Applying shows somebody to that company alone, whatever their listing and consent, until the application ends. */
export function appliedTo(organizationId: SQLWrapper | string): SQL {
  const { candidateId, organizationId: company, endedAt } = jobApplications;
  return sql`${candidates.id} in (select ${candidateId} from ${jobApplications} where ${company} = ${organizationId} and ${endedAt} is null)`;
}

export const shownTo = (organizationId: string): SQL => sql`(${shownToEmployers} or ${appliedTo(organizationId)})`;

function roleFilter(actor: Actor, sought: "list" | "one"): SQL | undefined {
  const { role, organizationId, organizationApproved, candidateId } = actor;
  if (may(actor, "people.read")) return personWithin(actor, candidates.id);
  if (role === "student" && candidateId) return eq(candidates.id, candidateId);
  if (!organizationId || !organizationApproved) return undefined;
  if (role === "employer") return sought === "one" ? shownTo(organizationId) : shownToEmployers;
  if (role === "university") {
    return and(eq(candidates.universityId, organizationId), eq(candidates.sharedWithUniversity, true));
  }
  return undefined;
}

/** Which candidates an actor may see. A role with no rule sees nobody. A company's applicants are in no list but its own. */
export function visibleCandidates(actor: Actor, sought: "list" | "one" = "list"): SQL {
  return sql`(${and(isNull(candidates.erasedAt), roleFilter(actor, sought) ?? sql`false`)})`;
}

export function visibleCandidate(actor: Actor, id: string): SQL | undefined {
  return and(eq(candidates.id, id), visibleCandidates(actor, "one"));
}

export async function findCandidate({ db, actor }: ActorScope, id: string): Promise<Candidate> {
  return found(await db.select().from(candidates).where(visibleCandidate(actor, id)));
}
