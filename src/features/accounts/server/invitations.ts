import { and, eq, not } from "drizzle-orm";
import { acceptInvitationInput, invitation, type SentInvitation, sentInvitation } from "~/features/accounts/schemas";
import { byId, byToken } from "~/platform/fields";
import { writeAudit } from "~/platform/server/audit";
import { inTransaction, type Scope } from "~/platform/server/context";
import { found } from "~/platform/server/errors";
import { publish } from "~/platform/server/events";
import { issueLink, type Link, type LinkKind, readLink, retireLinks, spendLink } from "~/platform/server/links";
import { queueMail } from "~/platform/server/mail/outbox";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit } from "~/platform/server/rate-limit";
import { DAY_MS } from "~/platform/time";
import { hasPassword, setPassword } from "./passwords";
import { signedIn, startSession } from "./sessions";
import { users } from "./tables";

declare module "~/platform/server/events" {
  interface Events {
    invitationAccepted: { userId: string };
  }
}

const INVITATION_DAYS = 14;

export const ADDRESS_TAKEN = "This address already has an account.";

const INVITATION_LINK: LinkKind = { path: "/invitation", validMs: INVITATION_DAYS * DAY_MS };

type User = typeof users.$inferSelect;

/** The user has no password yet. Undefined when the address is taken. */
export async function createUser({ db }: Scope, user: typeof users.$inferInsert): Promise<string | undefined> {
  const [created] = await db.insert(users).values(user).onConflictDoNothing().returning({ id: users.id });
  return created?.id;
}

export function issueInvitation(scope: Scope, userId: string): Promise<string> {
  return issueLink(scope, INVITATION_LINK, { userId });
}

export async function mailInvitation(
  scope: Scope,
  user: Pick<User, "id" | "first" | "email">,
): Promise<SentInvitation> {
  const url = await issueInvitation(scope, user.id);
  await queueMail(scope, { to: user.email, userId: user.id }, ({ schoolName }) => ({
    subject: `Your invitation to ${schoolName}`,
    blocks: [
      `Hello ${user.first},`,
      `${schoolName} has made an account for you. Choose a password to start using it.`,
      { label: "Set your password", url },
      `The link works once, within ${INVITATION_DAYS} days.`,
    ],
  }));
  return { userId: user.id, email: user.email, url };
}

async function invitee({ db }: Scope, { userId }: Link): Promise<User> {
  return found(userId ? await db.select().from(users).where(eq(users.id, userId)) : []);
}

export const getInvitation = procedure({
  access: "anyone",
  route: "GET /invitations/{token}",
  summary: "See whom an invitation is for, without spending it",
})
  .input(byToken)
  .output(invitation)
  .handler(async ({ input, context }) => invitee(context, await readLink(context, INVITATION_LINK, input.token)));

export const acceptInvitation = procedure({
  access: "anyone",
  route: "POST /invitations/{token}",
  summary: "Set a password and sign in",
  limit: classroomLimit("invitation"),
})
  .input(acceptInvitationInput)
  .output(signedIn)
  .handler(async ({ input: { token, password }, context }) => {
    const email = await inTransaction(context, async (scope) => {
      const user = await invitee(scope, await spendLink(scope, INVITATION_LINK, token));
      await setPassword(scope, user, password);
      await retireLinks(scope, INVITATION_LINK, user.id);
      await scope.db.update(users).set({ emailVerified: true }).where(eq(users.id, user.id));
      await publish(scope, "invitationAccepted", { userId: user.id });
      await writeAudit(scope, "invitation.accepted", { actorId: user.id });
      return user.email;
    });
    return { user: await startSession(context, { email, password }) };
  });

export const resendInvitation = procedure({
  access: ["admin"],
  route: "POST /users/{id}/invitation",
  summary: "Invite again somebody who has not set a password",
  audit: "invitation.sent",
})
  .input(byId)
  .output(sentInvitation)
  .handler(async ({ input, context }) => {
    const waiting = and(eq(users.id, input.id), not(hasPassword));
    const user = found(await context.db.select().from(users).where(waiting));
    context.about({ userId: user.id });
    return mailInvitation(context, user);
  });
