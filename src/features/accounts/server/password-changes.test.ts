import { expect, test } from "vitest";
import { MINUTE_MS } from "~/platform/durations";
import { PASSWORD, passwordPair } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { invitePartner } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");

const NEW = "Higher-Ground-58";
const forgot = (email: string) => school.visitor().send("POST", "password-resets", { email });
const signIn = async (email: string, password: string) =>
  (await school.visitor().send("POST", "/api/auth/sign-in/email", { email, password })).status;

async function resetPath(email: string) {
  await forgot(email);
  return `password-resets/${await school.token(email, "reset")}`;
}

test("every address gets the same answer, and one address at most five mails an hour", async () => {
  const answers = [];
  for (const email of ["nobody@example.com", ...Array(7).fill(" HR@example.com")])
    answers.push((await forgot(email)).text);
  expect(new Set(answers)).toEqual(new Set(['{"ok":true}']));
  expect([(await school.mailTo("hr@example.com")).length, (await school.mailTo("nobody@example.com")).length]).toEqual([
    5, 0,
  ]);
});

test("a reset works once, ends every session and earlier link, and lifts a lock-out", async () => {
  const email = "forgetful@example.com";
  const session = await invitePartner(school, admin, email);
  for (let guess = 0; guess < 10; guess++) await signIn(email, "wrong");
  expect(await signIn(email, PASSWORD)).toBe(429);
  const [earlier, path] = [await resetPath(email), await resetPath(email)];
  const stranger = school.visitor();
  await stranger.ok("POST", path, passwordPair(NEW));

  expect((await stranger.send("GET", path)).body.message).toBe("This link has already been used.");
  expect((await stranger.send("POST", earlier, passwordPair())).status).toBe(410);
  expect((await session.send("GET", "account")).status).toBe(401);
  expect([await signIn(email, PASSWORD), await signIn(email, NEW)]).toEqual([401, 200]);
});

test("a reset link lasts an hour", async () => {
  const path = await resetPath("rival@example.com");
  const after = async (minutes: number) =>
    (await later(minutes * MINUTE_MS, () => school.visitor().send("GET", path))).status;
  expect([await after(59), await after(61)]).toEqual([200, 410]);
});

test("changing a password takes the current one and the rules, and ends the other sessions only", async () => {
  const email = "changer@example.com";
  const here = await invitePartner(school, admin, email);
  const elsewhere = await school.visitor().signIn(email, PASSWORD);
  const refusals = async (changes: object) =>
    (await here.send("PUT", "account/password", { currentPassword: PASSWORD, ...passwordPair(NEW), ...changes })).body
      .fields;

  expect(await refusals({ currentPassword: "wrong" })).toEqual({
    currentPassword: "This is not your current password.",
  });
  expect(await refusals({ confirmPassword: "other" })).toEqual({ confirmPassword: "Password must match" });
  expect((await refusals(passwordPair("My-Changer-77"))).password).toContain("user name");
  expect((await refusals(passwordPair("short"))).password).toContain("minimum 8 characters");
  expect((await elsewhere.send("GET", "account")).status).toBe(200);

  expect(await refusals({})).toBeUndefined();
  expect([(await here.send("GET", "account")).status, (await elsewhere.send("GET", "account")).status]).toEqual([
    200, 401,
  ]);
  expect((await school.mailTo(email))[0].subject).toContain("was changed");
});
