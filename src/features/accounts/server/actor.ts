import { eq, lt } from "drizzle-orm";
import { parseSigned } from "hono/utils/cookie";
import { candidates } from "~/features/candidates/server/tables";
import type { RequestScope, Scope } from "~/platform/server/context";
import { HOUR_MS, MINUTE_MS } from "~/platform/time";
import { sessionCookieName } from "./auth";
import { organizations, sessions, users } from "./tables";

const IDLE_LIMIT_MS = HOUR_MS;

/** One query per request and no cache, so a change of role or an ended session counts at once. */
export async function loadActor(scope: Scope, cookies: string): Promise<Pick<RequestScope, "actor" | "timedOut">> {
  const { db, now, services } = scope;
  const name = sessionCookieName(services);
  const token = (await parseSigned(cookies, services.secret, name))[name];
  if (!token) return { actor: null, timedOut: false };
  const [row] = await db
    .select({
      expiresAt: sessions.expiresAt,
      lastActiveAt: sessions.lastActiveAt,
      approvedAt: organizations.approvedAt,
      id: users.id,
      role: users.role,
      organizationId: users.organizationId,
      candidateId: candidates.id,
    })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .leftJoin(organizations, eq(organizations.id, users.organizationId))
    .leftJoin(candidates, eq(candidates.userId, users.id))
    .where(eq(sessions.token, token));
  if (!row || row.expiresAt <= now) return { actor: null, timedOut: false };
  const { expiresAt, lastActiveAt, approvedAt, ...user } = row;
  const idleMs = now.getTime() - lastActiveAt.getTime();
  if (idleMs > IDLE_LIMIT_MS) return { actor: null, timedOut: true };
  if (idleMs > MINUTE_MS) await db.update(sessions).set({ lastActiveAt: now }).where(eq(sessions.token, token));
  return { actor: { ...user, organizationApproved: approvedAt !== null }, timedOut: false };
}

export async function sweepSessions({ db, now }: Scope): Promise<void> {
  await db.delete(sessions).where(lt(sessions.expiresAt, now));
}
