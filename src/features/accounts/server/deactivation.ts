import { and, eq, sql } from "drizzle-orm";
import { activeInput } from "~/features/accounts/schemas";
import { DONE, done } from "~/platform/fields";
import type { Role } from "~/platform/roles";
import type { Actor, Scope, TransactionScope } from "~/platform/server/context";
import { conflict, found } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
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
  return actor.role === "admin" || deactivatedBy !== "admin";
}

export const setActive = procedure({
  access: ["admin", "employer"],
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
    // One at a time, or two admins could each remove the other.
    await db.execute(sql`select pg_advisory_xact_lock(${LEAVING})`);
    const user = found(
      await db
        .select()
        .from(users)
        .where(and(eq(users.id, id), managedUsers(actor))),
    );
    context.about({ userId: id });
    if (!mayReactivate(actor, user)) throw conflict("The school has deactivated this account. Please ask the school.");
    if (!active) await publish(context, "accountLeaving", { user, successorId, by: actor });
    await (active ? reactivate(context, id) : deactivate(context, id, actor.role));
    if ((await db.$count(users, and(teamOf(actor), eq(users.role, actor.role), isActive, hasJoined))) === 0) {
      throw conflict(`The last ${actor.role === "admin" ? "admin" : "hiring manager"} cannot be removed.`);
    }
    return DONE;
  });
