import { and, eq } from "drizzle-orm";
import type { SentInvitation } from "~/features/accounts/views";
import { t } from "~/platform/macros";
import type { ActorScope, Scope, TransactionScope } from "~/platform/server/context";
import { organizationOf } from "~/platform/server/context";
import { conflict, found, refusal } from "~/platform/server/errors";
import { ask } from "~/platform/server/events";
import { endLinks, issueLink, spendLink } from "~/platform/server/links";
import { links } from "~/platform/server/tables";
import { managedUsers } from "./access";
import { INVITATION_DAYS, INVITATION_LINK, mailedOnly } from "./invitation-link";
import { mailAddressInUse, mailInvitationLink } from "./mail";
import { setPassword } from "./passwords";
import { organizations, teamInvitations, users } from "./tables";
import { ADDRESS_TAKEN, createUser, findUser } from "./users";

// To the manager, an address that is in use looks like any other. Only its owner is told.

declare module "~/platform/server/events" {
  interface Questions {
    /** It is kept free for that person's student account. */
    isCandidatesAddress(address: { email: string }): boolean;
  }
}

type TeamInvitation = typeof teamInvitations.$inferSelect;

async function isInUse(scope: Scope, email: string): Promise<boolean> {
  return (
    (await scope.db.$count(users, eq(users.email, email))) > 0 ||
    (await ask(scope, "isCandidatesAddress", { email })).includes(true)
  );
}

export async function mailTeamInvitation(scope: ActorScope, invitation: TeamInvitation): Promise<SentInvitation> {
  const { id, first, email, organizationId } = invitation;
  const { name: organization } = found(
    await scope.db.select().from(organizations).where(eq(organizations.id, organizationId)),
  );
  const { name: inviter } = await findUser(scope, scope.actor.id);
  if (await isInUse(scope, email)) await mailAddressInUse(scope, { first, email, organization }, inviter);
  else {
    const url = await issueLink(scope, INVITATION_LINK, { targetId: id });
    await mailInvitationLink(scope, { first, email, organization }, inviter, url, INVITATION_DAYS);
  }
  return mailedOnly(scope, invitation);
}

export async function inviteColleague(
  scope: ActorScope,
  colleague: Omit<typeof teamInvitations.$inferInsert, "organizationId">,
): Promise<SentInvitation> {
  const { db, now } = scope;
  const organizationId = organizationOf(scope.actor);
  const isMember = await db.$count(
    users,
    and(eq(users.email, colleague.email), eq(users.organizationId, organizationId)),
  );
  const row = { ...colleague, organizationId, createdAt: now };
  const [invitation] = isMember ? [] : await db.insert(teamInvitations).values(row).onConflictDoNothing().returning();
  if (!invitation) throw conflict("Somebody in your team has this address already.", "email");
  return mailTeamInvitation(scope, invitation);
}

/** Among those that the actor manages. */
export async function findTeamInvitation({ db, actor }: ActorScope, id: string): Promise<TeamInvitation | undefined> {
  return (
    await db
      .select()
      .from(teamInvitations)
      .where(and(eq(teamInvitations.id, id), managedUsers(actor, teamInvitations)))
  )[0];
}

export async function withdrawTeamInvitation(scope: Scope, id: string): Promise<void> {
  await scope.db.delete(teamInvitations).where(eq(teamInvitations.id, id));
  await endLinks(scope, eq(links.targetId, id), "withdrawn");
}

export async function linkedTeamInvitation(scope: Scope, id: string): Promise<TeamInvitation> {
  const invitation = found(await scope.db.select().from(teamInvitations).where(eq(teamInvitations.id, id)));
  if (await isInUse(scope, invitation.email))
    throw refusal(
      410,
      "LINK_USED",
      t`This address has come into use here since you were invited. Please ask for an invitation to another.`,
    );
  return invitation;
}

export async function joinTeam(
  scope: TransactionScope,
  id: string,
  { token, password }: Record<"token" | "password", string>,
): Promise<TeamInvitation> {
  await spendLink(scope, INVITATION_LINK, token);
  const invitation = found(await scope.db.delete(teamInvitations).where(eq(teamInvitations.id, id)).returning());
  const free = !(await isInUse(scope, invitation.email));
  if (!(free && (await createUser(scope, { ...invitation, emailVerified: true })))) throw conflict(ADDRESS_TAKEN);
  await setPassword(scope, invitation, password);
  await endLinks(scope, eq(links.targetId, id), "password_set");
  return invitation;
}
