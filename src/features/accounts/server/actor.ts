import { eq, lt, sql } from "drizzle-orm";
import { ACTIVITY_STEP_MS, IDLE_LIMIT_MS } from "~/features/accounts/idle";
import { candidates } from "~/features/candidates/server/tables";
import { nameHiders } from "~/features/talent/server/tables";
import { kindOf } from "~/platform/roles";
import type { RequestScope, Scope } from "~/platform/server/context";
import { prepared } from "~/platform/server/database/prepared";
import { sessionToken } from "./session-cookie";
import { APPOINTMENT, rightsFrom } from "./staff";
import { organizations, sessions, users } from "./tables";
import { isActive, owesTwoStep } from "./users";

type Caller = Pick<RequestScope, "actor" | "timedOut" | "noteActivity">;

const nobody = (timedOut: boolean): Caller => ({ actor: null, timedOut, noteActivity: async () => {} });

export async function markActive({ db, now }: Scope, sessionId: string): Promise<void> {
  await db.update(sessions).set({ lastActiveAt: now }).where(eq(sessions.id, sessionId));
}

const readSession = prepared((db) =>
  db
    .select({
      expiresAt: sessions.expiresAt,
      lastActiveAt: sessions.lastActiveAt,
      approvedAt: organizations.approvedAt,
      isActive,
      id: users.id,
      sessionId: sessions.id,
      role: users.role,
      organizationId: users.organizationId,
      candidateId: candidates.id,
      language: candidates.language,
      owesTwoStep,
      appointment: APPOINTMENT,
      rowsPerPage: users.rowsPerPage,
      hidesNames: sql<boolean>`${users.role} = 'employer' and exists (select from ${nameHiders} where user_id = ${users.id})`,
    })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .leftJoin(organizations, eq(organizations.id, users.organizationId))
    .leftJoin(candidates, eq(candidates.userId, users.id))
    .where(eq(sessions.token, sql.placeholder("token"))),
);

/** One query per request and no cache, so a change of role or an ended session counts at once. */
export async function loadActor(scope: Scope, cookies: string): Promise<Caller> {
  const { db, now, services } = scope;
  const token = sessionToken(services, cookies);
  if (!token) return nobody(false);
  const [row] = await readSession(db, { token });
  if (!row?.isActive || row.expiresAt <= now) return nobody(false);
  const { expiresAt, lastActiveAt, approvedAt, isActive: _, appointment, ...user } = row;
  const idleMs = now.getTime() - lastActiveAt.getTime();
  if (idleMs > IDLE_LIMIT_MS) return nobody(true);
  let noted = idleMs > ACTIVITY_STEP_MS ? undefined : Promise.resolve();
  return {
    actor: { ...user, ...rightsFrom(appointment), role: kindOf(user.role), organizationApproved: approvedAt !== null },
    timedOut: false,
    noteActivity: () => (noted ??= markActive(scope, user.sessionId)),
  };
}

export async function sweepSessions({ db, now }: Scope): Promise<void> {
  await db.delete(sessions).where(lt(sessions.expiresAt, now));
}
