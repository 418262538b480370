import type { RequestScope } from "./context";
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
