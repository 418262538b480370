import { and, eq, sql } from "drizzle-orm";
import { activeInput } from "~/features/accounts/schemas";
import type { UnfinishedWork } from "~/features/accounts/views";
import { unfinishedWork } from "~/features/accounts/views";
import { byId, DONE, done } from "~/platform/fields";
import type { Role } from "~/platform/roles";
import type { Actor, Scope, TransactionScope } from "~/platform/server/context";
import { conflict, found } from "~/platform/server/errors";
import { ask, publish } from "~/platform/server/events";
import { retireLinks } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { managedUsers, teamOf } from "./access";
import { users } from "./tables";
import { findTeamInvitation, withdrawTeamInvitation } from "./team-invitations";
import { endSessions, hasJoined, isActive, type User } from "./users";

declare module "~/platform/server/events" {
  interface Events {
    /** Their unfinished work goes to the successor. It comes before the account is locked. */
    accountLeaving: { user: User; successorId: string | undefined; by: Actor };
    accountDeactivated: { userId: string };
    /** Somebody's roles, limits or permissions are no longer what they were. */
    rightsChanged: { by: Actor };
  }

  interface Questions {
    unfinishedWork(of: { user: User; by: Actor }): UnfinishedWork | undefined;
  }
}

const LEAVING = sql`hashtext('foothold deactivation')`;

/**
 * For whatever gives somebody work, ahead of its other locks. The work is then either there to be handed on when they
 * leave, or is refused because they have.
 */
export async function holdOffLeavings({ db }: TransactionScope): Promise<void> {
  await db.execute(sql`select pg_advisory_xact_lock_shared(${LEAVING})`);
}

/** One change of accounts or roles at a time, or two admins could each remove the other. */
export async function lockStaffing({ db }: TransactionScope): Promise<void> {
  await db.execute(sql`select pg_advisory_xact_lock(${LEAVING})`);
}

export async function checkAdminRemains({ db }: Scope): Promise<void> {
  const unlimited = sql`cardinality(${users.campusIds}) + cardinality(${users.courses}) = 0`;
  if ((await db.$count(users, and(eq(users.role, "admin"), unlimited, isActive, hasJoined))) === 0)
    throw conflict("The last admin cannot be removed.");
}

export async function deactivate(scope: TransactionScope, userId: string, deactivatedBy: Role): Promise<void> {
  const changes = { deactivatedAt: scope.now, deactivatedBy, pendingEmail: null };
  await scope.db.update(users).set(changes).where(eq(users.id, userId));
  await endSessions(scope, userId);
  await retireLinks(scope, userId, "deactivated");
  await publish(scope, "accountDeactivated", { userId });
}

export async function reactivate({ db }: Scope, userId: string): Promise<void> {
  await db.update(users).set({ deactivatedAt: null, deactivatedBy: null }).where(eq(users.id, userId));
}

/** What the school has closed, a manager cannot open. */
export function mayReactivate(actor: Actor, { deactivatedBy }: Pick<User, "deactivatedBy">): boolean {
  return actor.role === "staff" || deactivatedBy !== "admin";
}

export const setActive = procedure({
  access: ["staff.manage", "partners.logins", "people.accounts", "employer"],
  route: "PUT /users/{id}/active",
  summary: "Deactivate an account, which ends its sessions at once, or reactivate it",
  audit: "user.active_set",
})
  .input(activeInput)
  .output(done)
  .handler(async ({ input: { id, active, successorId }, context }) => {
    const { db, actor } = context;
    if (await findTeamInvitation(context, id)) {
      context.about({ targetId: id });
      if (!active) await withdrawTeamInvitation(context, id);
      return DONE;
    }
    await lockStaffing(context);
    const user = found(
      await db
        .select()
        .from(users)
        .where(and(eq(users.id, id), managedUsers(actor))),
    );
    context.about({ userId: id });
    if (!mayReactivate(actor, user)) throw conflict("The school has deactivated this account. Please ask the school.");
    if (!active) await publish(context, "accountLeaving", { user, successorId, by: actor });
    await (active ? reactivate(context, id) : deactivate(context, id, actor.role === "staff" ? "admin" : actor.role));
    if (actor.role === "staff") await checkAdminRemains(context);
    else if ((await db.$count(users, and(teamOf(actor), eq(users.role, "employer"), isActive, hasJoined))) === 0)
      throw conflict("The last hiring manager cannot be removed.");
    return DONE;
  });

export const getUnfinishedWork = procedure({
  access: ["staff.manage", "partners.logins", "employer"],
  route: "GET /users/{id}/work",
  summary: "What somebody would have to hand on if their account were deactivated, and to whom",
})
  .input(byId)
  .output(unfinishedWork)
  .handler(async ({ input, context }) => {
    const { db, actor } = context;
    const none = { work: [], successors: [] };
    if (await findTeamInvitation(context, input.id)) return none;
    const user = found(
      await db
        .select()
        .from(users)
        .where(and(eq(users.id, input.id), managedUsers(actor))),
    );
    return (await ask(context, "unfinishedWork", { user, by: actor })).find(Boolean) ?? none;
  });
