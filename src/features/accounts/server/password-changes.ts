import { and, eq } from "drizzle-orm";
import { changePasswordInput, forgotPasswordInput, passwordByLinkInput } from "~/features/accounts/schemas";
import { addressee } from "~/features/accounts/views";
import { HOUR_MS } from "~/platform/durations";
import { byToken, DONE, done } from "~/platform/fields";
import { ACCOUNT_KINDS } from "~/platform/roles";
import { inTransaction, type Scope } from "~/platform/server/context";
import { issueLink, type LinkKind, readLink } from "~/platform/server/links";
import { procedure } from "~/platform/server/procedure";
import { classroomLimit, countUse, type RateLimit } from "~/platform/server/rate-limit";
import { lockAccount } from "./account-writes";
import { mailPasswordChanged, mailResetLink } from "./mail";
import { OWNER_CHECKS, proveOwner, setPassword, setPasswordByLink } from "./passwords";
import { forgiveGuesses } from "./sessions";
import { users } from "./tables";
import { findUser, isActive } from "./users";

const RESET_LINK: LinkKind = { path: "/reset", validMs: HOUR_MS };

const MAILS_PER_ADDRESS: RateLimit = { name: "account-mails", max: 5, minutes: 60 };

/** Past the limit a form answers as usual and sends nothing, so that it cannot be used to flood somebody. */
export async function mayMail(scope: Scope, email: string): Promise<boolean> {
  return (await countUse(scope, MAILS_PER_ADDRESS, email)) === 0;
}

export const requestPasswordReset = procedure({
  access: "anyone",
  route: "POST /password-resets",
  summary: "Mail a link that sets a new password; the answer is the same for every address",
  limit: classroomLimit("password-resets"),
})
  .input(forgotPasswordInput)
  .output(done)
  .handler(({ input: { email }, context }) =>
    inTransaction(context, async (scope) => {
      const [user] = await scope.db
        .select()
        .from(users)
        .where(and(eq(users.email, email), isActive));
      if ((await mayMail(scope, email)) && user) {
        await mailResetLink(scope, user, await issueLink(scope, RESET_LINK, { userId: user.id }));
      }
      return DONE;
    }),
  );

export const getPasswordReset = procedure({
  access: "anyone",
  route: "GET /password-resets/{token}",
  summary: "See whose password a link would set, without spending it",
})
  .input(byToken)
  .output(addressee)
  .handler(async ({ input, context }) => findUser(context, (await readLink(context, RESET_LINK, input.token)).userId));

export const resetPassword = procedure({
  access: "anyone",
  route: "POST /password-resets/{token}",
  summary: "Set a new password, and end every session",
  limit: classroomLimit("password-links"),
  audit: "password.reset",
})
  .input(passwordByLinkInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const user = await setPasswordByLink(context, RESET_LINK, input);
    context.about({ actorId: user.id });
    await forgiveGuesses(context, user.email);
    await mailPasswordChanged(context, user);
    return DONE;
  });

export const changePassword = procedure({
  access: ACCOUNT_KINDS,
  sessionOnly: true,
  route: "PUT /account/password",
  summary: "Change one's password, and end one's other sessions",
  limit: OWNER_CHECKS,
  audit: "password.changed",
})
  .input(changePasswordInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const user = await lockAccount(context, context.actor.id);
    await proveOwner(context, user.id, input.currentPassword);
    await setPassword(context, user, input.password, context.actor.sessionId);
    await mailPasswordChanged(context, user);
    return DONE;
  });
