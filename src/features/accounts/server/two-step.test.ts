import { expect, test } from "vitest";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { scopeOf } from "~/platform/server/context";
import { authenticatorCode } from "~tests/support/authenticator";
import { PASSWORD, passwordPair } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { acceptInvitation, enableTwoStep, invitePartner } from "~tests/support/steps";
import { issueAdminLink } from "./setup";

const school = await openSchool("demo");
const admin = await school.as("admin");

const signIn = (email: string, code?: string, password = PASSWORD) =>
  school.visitor().send("POST", "/api/auth/sign-in/email", { email, password, code });

async function protectedUser(email: string) {
  const user = await invitePartner(school, admin, email);
  return { user, ...(await enableTwoStep(user)) };
}

test("it counts only once a code confirms it, and then the password alone gives no session", async () => {
  const email = "careful@example.com";
  const user = await invitePartner(school, admin, email);
  const { secret, uri } = await user.ok("POST", "account/two-step/setup", { currentPassword: PASSWORD });
  expect(uri).toMatch(new RegExp(`^otpauth://totp/Foothold:careful%40example.com\\?.*secret=${secret}`));
  const earlier = await school.visitor().signIn(email, PASSWORD);
  await user.ok("POST", "account/two-step", { code: authenticatorCode(secret) });

  const refused = await signIn(email);
  expect([refused.status, refused.body.code, refused.headers.getSetCookie()]).toEqual([401, "TWO_STEP_REQUIRED", []]);
  expect((await earlier.send("GET", "account")).status).toBe(401);
  expect(await school.sql("select from sessions where user_id = $1", user.userId)).toHaveLength(1);
  expect((await user.send("POST", "account/two-step/setup", { currentPassword: PASSWORD })).status).toBe(409);
  expect(JSON.stringify(await school.sql("select * from two_steps"))).not.toContain(secret);
});

test("a code needs the password and the right time, and works once even when sent twice at once", async () => {
  const email = "coded@example.com";
  const { secret } = await protectedUser(email);
  const code = authenticatorCode(secret, 1);
  expect((await signIn(email, code, "wrong")).body.code).toBe("INVALID_EMAIL_OR_PASSWORD");
  expect((await signIn(email, authenticatorCode(secret, 4))).body.code).toBe("INVALID_CODE");
  const replies = await Promise.all([signIn(email, code), signIn(email, code.replace(/^.../, "$& "))]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 401]);
});

test("guessing codes is stopped like guessing passwords", async () => {
  await protectedUser("guessed@example.com");
  const statuses = [];
  for (let guess = 0; guess < 11; guess++) statuses.push((await signIn("guessed@example.com", `wrong${guess}`)).status);
  expect(statuses).toEqual([...Array(10).fill(401), 429]);
});

test("each recovery code works once, and new ones replace the rest", async () => {
  const email = "lost@example.com";
  const { user, recoveryCodes } = await protectedUser(email);
  expect([
    (await signIn(email, recoveryCodes[0].toUpperCase())).status,
    (await signIn(email, recoveryCodes[0])).status,
  ]).toEqual([200, 401]);
  expect((await user.ok("GET", "account")).twoStep.recoveryCodesLeft).toBe(9);
  const renewed = await user.ok("POST", "account/two-step/recovery-codes", { currentPassword: PASSWORD });
  expect([
    (await signIn(email, recoveryCodes[1])).status,
    (await signIn(email, renewed.recoveryCodes[1])).status,
  ]).toEqual([401, 200]);
});

test("a password reset leaves it on, and an admin can switch it off", async () => {
  const email = "phoneless@example.com";
  const { user } = await protectedUser(email);
  await school.visitor().ok("POST", "password-resets", { email });
  await school.visitor().ok("POST", `password-resets/${await school.token(email, "reset")}`, passwordPair());
  expect((await signIn(email)).body.code).toBe("TWO_STEP_REQUIRED");
  await admin.ok("DELETE", `users/${user.userId}/two-step`);
  expect((await signIn(email)).status).toBe(200);
  expect((await school.mailTo(email))[0].subject).toContain("Two-step sign-in is off");
});

test("when it is required, an admin without it can only set it up; the command line lets a locked-out one back in", async () => {
  await admin.ok("POST", "team", { first: "Second", last: "Admin", email: "second@example.com", role: "admin" });
  const second = await acceptInvitation(school, "second@example.com");
  expect((await admin.send("PUT", "settings/two-step", { required: true })).status).toBe(409);
  await enableTwoStep(admin, DEMO_PASSWORD);
  await admin.ok("PUT", "settings/two-step", { required: true });

  expect((await second.send("GET", "candidates")).body.code).toBe("TWO_STEP_SETUP_REQUIRED");
  expect((await second.send("PUT", "settings/two-step", { required: false })).status).toBe(403);
  expect((await (await school.as("employer")).send("GET", "candidates")).status).toBe(200);
  await enableTwoStep(second);
  expect((await second.send("GET", "candidates")).status).toBe(200);

  const link = await issueAdminLink(scopeOf(school.services), "second@example.com");
  const { user } = await school.visitor().ok("POST", `invitations/${link.split("/").at(-1)}`, passwordPair());
  expect(user.waitsFor).toBe("twoStep");
});
