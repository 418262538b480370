import type { SQL } from "drizzle-orm";
import { and, eq, not } from "drizzle-orm";
import { passwordByLinkInput } from "~/features/accounts/schemas";
import { addressee, type SentInvitation, sentInvitation, signedIn } from "~/features/accounts/views";
import { byId, byToken } from "~/platform/fields";
import { may } from "~/platform/permissions";
import { isStaff } from "~/platform/roles";
import { writeAudit } from "~/platform/server/audit";
import { type ActorScope, inTransaction, type Scope } from "~/platform/server/context";
import { conflict, found } from "~/platform/server/errors";
import { ask } from "~/platform/server/events";
import { issueLink, readLink, retireLinks } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit, type RateLimit } from "~/platform/server/rate-limit";
import { managedUsers } from "./access";
import { INVITATION_DAYS, INVITATION_LINK, mailedOnly } from "./invitation-link";
import { mailInvitationLink } from "./mail";
import { setPasswordByLink } from "./passwords";
import { startSession } from "./sessions";
import { users } from "./tables";
import { findTeamInvitation, joinTeam, linkedTeamInvitation, mailTeamInvitation } from "./team-invitations";
import { ADDRESS_TAKEN, createUser, findUser, hasJoined, isActive } from "./users";
import { readViewer } from "./viewer";

export const INVITATIONS_SENT: RateLimit = { name: "invitations-sent", max: 200, minutes: 60 };

export function issueInvitation(scope: Scope, userId: string): Promise<string> {
  return issueLink(scope, INVITATION_LINK, { userId });
}

declare module "~/platform/server/events" {
  interface Questions {
    hasHiringDocuments(at: { organizationId: string }): boolean;
  }
}

/** A login at a company can come by its hiring documents, so giving one takes the permission to open those. */
export async function mayLetIn(scope: ActorScope, organizationId: string | null): Promise<boolean> {
  if (!organizationId || may(scope.actor, "hiring.documents")) return true;
  return !(await ask(scope, "hasHiringDocuments", { organizationId })).includes(true);
}

/** For staff who have gained a permission before joining. Whoever copied their old link may not hold it. */
export async function renewInvitations(scope: ActorScope, which: SQL | undefined): Promise<void> {
  for (const { id } of await scope.db
    .select()
    .from(users)
    .where(and(which, isActive, not(hasJoined)))) {
    await retireLinks(scope, id, "renewed");
    await mailInvitation(scope, id);
  }
}

async function mailInvitation(scope: ActorScope, userId: string): Promise<SentInvitation> {
  const [user, inviter] = [await readViewer(scope, userId), await findUser(scope, scope.actor.id)];
  const url = await issueInvitation(scope, userId);
  await mailInvitationLink(scope, user, inviter.name, url, INVITATION_DAYS);
  const shown = scope.actor.role === "staff" && user.role !== "student" && (await mayLetIn(scope, user.organizationId));
  return shown ? { userId, email: user.email, url, mailedOnly: false } : mailedOnly(scope, user);
}

export async function inviteUser(scope: ActorScope, user: typeof users.$inferInsert): Promise<SentInvitation> {
  if (user.role !== "student" && (await ask(scope, "isCandidatesAddress", user)).includes(true))
    throw conflict(
      "This address is a candidate's, and is kept for their student account. Please use another.",
      "email",
    );
  const id = await createUser(scope, user);
  if (!id) throw conflict(ADDRESS_TAKEN, "email");
  return mailInvitation(scope, id);
}

export const getInvitation = procedure({
  access: "anyone",
  route: "GET /invitations/{token}",
  summary: "See whom an invitation is for, without spending it",
})
  .input(byToken)
  .output(addressee)
  .handler(async ({ input, context }) => {
    const { userId, targetId } = await readLink(context, INVITATION_LINK, input.token);
    if (targetId) return linkedTeamInvitation(context, targetId);
    const user = await findUser(context, userId);
    return { ...user, mayUseProvider: (isStaff(user.role) && context.services.config.oidc !== undefined) || undefined };
  });

export const acceptInvitation = procedure({
  access: "anyone",
  route: "POST /invitations/{token}",
  summary: "Set a password and sign in",
  limit: classroomLimit("password-links"),
})
  .input(passwordByLinkInput)
  .output(signedIn)
  .handler(async ({ input, context }) => {
    const { email } = await inTransaction(context, async (scope) => {
      const { targetId } = await readLink(scope, INVITATION_LINK, input.token);
      const user = await (targetId
        ? joinTeam(scope, targetId, input)
        : setPasswordByLink(scope, INVITATION_LINK, input));
      await writeAudit(scope, "invitation.accepted", { actorId: user.id });
      return user;
    });
    return { user: await startSession(context, { email, password: input.password }) };
  });

export const resendInvitation = procedure({
  access: ["staff.manage", "partners.logins", "people.edit", "employer"],
  sessionOnly: true,
  route: "POST /users/{id}/invitation",
  summary: "Invite again somebody who has not set a password",
  limit: INVITATIONS_SENT,
  audit: "invitation.sent",
})
  .input(byId)
  .output(sentInvitation)
  .handler(async ({ input, context }) => {
    const invitation = await findTeamInvitation(context, input.id);
    context.about({ targetId: input.id });
    if (invitation) return mailTeamInvitation(context, invitation);
    const waiting = and(
      eq(users.id, input.id),
      managedUsers(context.actor, users, "people.edit"),
      isActive,
      not(hasJoined),
    );
    const user = found(await context.db.select().from(users).where(waiting));
    context.about({ userId: user.id });
    return mailInvitation(context, user.id);
  });
