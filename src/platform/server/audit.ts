import { sql } from "drizzle-orm";
import { DAY_MS } from "~/platform/durations";
import type { RequestScope, Scope } from "./context";
import { auditLog, type Subject } from "./tables";

/** Ids only, so the log outlives an erasure without holding anything personal. */
export type AuditDetails = Subject & { targetId?: string; actorId?: string };

export async function writeAudit(
  { db, actor, now }: RequestScope,
  action: string,
  details: AuditDetails,
): Promise<void> {
  const by = details.actorId ? {} : { actorId: actor?.id, organizationId: actor?.organizationId };
  await db.insert(auditLog).values({ action, at: now, ...by, ...details });
}

/** For a list that shows many people: one statement, and at most one row a day for each person and organization. */
export async function auditSightings(
  { db, actor, now }: Scope & { actor: Record<"id" | "organizationId", string | null> },
  action: string,
  candidateIds: string[],
): Promise<void> {
  await db.execute(sql`
    insert into ${auditLog} (at, action, actor_id, organization_id, candidate_id)
    select ${now}, ${action}, ${actor.id}, ${actor.organizationId}, shown from unnest(${sql.param(candidateIds)}::uuid[]) shown
    where not exists (select from ${auditLog} where candidate_id = shown and action = ${action}
      and organization_id = ${actor.organizationId} and at > ${new Date(now.getTime() - DAY_MS)})`);
}
