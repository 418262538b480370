import { and, eq, isNull, ne } from "drizzle-orm";
import { TOTP } from "otpauth";
import { renderSVG } from "uqr";
import { passwordProofInput, twoStepCodeInput, twoStepPolicyInput } from "~/features/accounts/schemas";
import { recoveryCodes, twoStepSetup } from "~/features/accounts/views";
import { byId, DONE, done } from "~/platform/fields";
import { t } from "~/platform/macros";
import { ACCOUNT_KINDS } from "~/platform/roles";
import type { Scope } from "~/platform/server/context";
import { conflict, found, invalid } from "~/platform/server/errors";
import { procedure } from "~/platform/server/procedure";
import { readSettings, saveSettings } from "~/platform/server/settings";
import { managedUsers } from "./access";
import { mailTwoStepChanged } from "./mail";
import { OWNER_CHECKS, proveOwner } from "./passwords";
import { issueRecoveryCodes, newSecret, spendAppCode, WRONG_CODE } from "./second-step";
import { twoSteps, users } from "./tables";
import { endSessions, findUser, hasTwoStep, type User } from "./users";

async function isOn({ db }: Scope, userId: string): Promise<boolean> {
  return (await db.$count(users, and(eq(users.id, userId), hasTwoStep))) > 0;
}

export async function removeTwoStep(scope: Scope, user: User): Promise<void> {
  const [removed] = await scope.db.delete(twoSteps).where(eq(twoSteps.userId, user.id)).returning();
  if (removed?.enabledAt) await mailTwoStepChanged(scope, user, "off");
}

export const startTwoStepSetup = procedure({
  access: ACCOUNT_KINDS,
  beforeTwoStep: true,
  sessionOnly: true,
  route: "POST /account/two-step/setup",
  summary: "Get a secret for an authenticator app; it counts once a code confirms it",
  limit: OWNER_CHECKS,
})
  .input(passwordProofInput)
  .output(twoStepSetup)
  .handler(async ({ input, context }) => {
    const { id: userId, email } = await findUser(context, context.actor.id);
    await proveOwner(context, userId, input.currentPassword);
    const { secret, sealed: sealedSecret } = newSecret(context);
    const stored = await context.db
      .insert(twoSteps)
      .values({ userId, sealedSecret })
      .onConflictDoUpdate({ target: twoSteps.userId, set: { sealedSecret }, setWhere: isNull(twoSteps.enabledAt) });
    if (stored.rowCount === 0) throw conflict(t`Two-step sign-in is already on.`);
    // Apps split the label at a colon.
    const issuer = (await readSettings(context.db)).schoolName.replaceAll(":", "");
    const uri = new TOTP({ issuer, label: email, secret }).toString();
    return { secret, uri, qrCode: `data:image/svg+xml,${encodeURIComponent(renderSVG(uri, { border: 3 }))}` };
  });

export const enableTwoStep = procedure({
  access: ACCOUNT_KINDS,
  beforeTwoStep: true,
  sessionOnly: true,
  route: "POST /account/two-step",
  summary: "Switch on two-step sign-in, end one's other sessions and get the recovery codes",
  limit: OWNER_CHECKS,
  audit: "two_step.enabled",
})
  .input(twoStepCodeInput)
  .output(recoveryCodes)
  .handler(async ({ input, context }) => {
    const { db, actor, now } = context;
    const pending = and(eq(twoSteps.userId, actor.id), isNull(twoSteps.enabledAt));
    const [row] = await db.select().from(twoSteps).where(pending).for("update");
    if (!row) throw conflict(t`There is no set-up under way. Please load the page again.`);
    if (!(await spendAppCode(context, row, input.code))) throw invalid("code", WRONG_CODE);
    await db.update(twoSteps).set({ enabledAt: now }).where(pending);
    await endSessions(context, actor.id, actor.sessionId);
    await mailTwoStepChanged(context, await findUser(context, actor.id), "on");
    return { recoveryCodes: await issueRecoveryCodes(context, actor.id) };
  });

export const renewRecoveryCodes = procedure({
  access: ACCOUNT_KINDS,
  sessionOnly: true,
  route: "POST /account/two-step/recovery-codes",
  summary: "Replace one's recovery codes",
  limit: OWNER_CHECKS,
  audit: "two_step.codes_renewed",
})
  .input(passwordProofInput)
  .output(recoveryCodes)
  .handler(async ({ input, context }) => {
    await proveOwner(context, context.actor.id, input.currentPassword);
    if (!(await isOn(context, context.actor.id))) throw conflict(t`Two-step sign-in is off.`);
    return { recoveryCodes: await issueRecoveryCodes(context, context.actor.id) };
  });

export const disableTwoStep = procedure({
  access: ACCOUNT_KINDS,
  sessionOnly: true,
  route: "POST /account/two-step/off",
  summary: "Switch off two-step sign-in; where it is required, it must then be set up again",
  limit: OWNER_CHECKS,
  audit: "two_step.disabled",
})
  .input(passwordProofInput)
  .output(done)
  .handler(async ({ input, context }) => {
    const { actor } = context;
    await proveOwner(context, actor.id, input.currentPassword);
    await removeTwoStep(context, await findUser(context, actor.id));
    return DONE;
  });

export const resetTwoStep = procedure({
  access: ["staff.manage", "partners.logins", "people.accounts"],
  sessionOnly: true,
  route: "DELETE /users/{id}/two-step",
  summary: "Switch off two-step sign-in for somebody else, who has lost their app and codes",
  audit: "two_step.reset",
})
  .input(byId)
  .output(done)
  .handler(async ({ input, context }) => {
    const somebodyElse = and(eq(users.id, input.id), ne(users.id, context.actor.id), managedUsers(context.actor));
    const user = found(await context.db.select().from(users).where(somebodyElse));
    context.about({ userId: user.id });
    await removeTwoStep(context, user);
    await endSessions(context, user.id);
    return DONE;
  });

export const setTwoStepPolicy = procedure({
  access: ["answers.grant"],
  sessionOnly: true,
  route: "PUT /settings/two-step",
  summary: "Require two-step sign-in of every admin, or stop requiring it",
  audit: "two_step.policy_set",
})
  .input(twoStepPolicyInput)
  .output(done)
  .handler(async ({ input: { required }, context }) => {
    if (required && !(await isOn(context, context.actor.id))) {
      throw conflict("Set up two-step sign-in for your own account first.");
    }
    await saveSettings(context.db, { adminsNeedTwoStep: required });
    return DONE;
  });
