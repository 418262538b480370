import { expect, test } from "vitest";
import { PASSWORD } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { acceptInvitation, invitePartner } from "~tests/support/steps";
import type { Visitor } from "~tests/support/visitor";

const school = await openSchool("demo");
const admin = await school.as("admin");
const employer = await school.as("employer");

const setActive = (by: Visitor, id: string, active: boolean) => by.send("PUT", `users/${id}/active`, { active });
const invite = (by: Visitor, email: string, role: string) =>
  by.send("POST", "team", { first: "New", last: "Colleague", email, role });
const idOf = async (visitor: Visitor) => (await visitor.ok("GET", "account")).id;

test("a manager's colleagues join the company and share its requirements, and a manager makes no admin", async () => {
  await invite(employer, "peer@example.com", "employer");
  expect((await school.mailTo("peer@example.com"))[0].text).toMatch(
    /Renata Holloway has made you an account.*Birch & Vale/,
  );
  const peer = await acceptInvitation(school, "peer@example.com");
  expect(await peer.ok("GET", "requirements")).toEqual(await employer.ok("GET", "requirements"));
  expect((await peer.ok("GET", "team")).items.map(({ email }) => email).sort()).toEqual([
    "employer@example.com",
    "hr@example.com",
    "peer@example.com",
  ]);
  expect((await invite(employer, "boss@example.com", "admin")).status).toBe(400);
  expect((await invite(employer, "hr@example.com", "hr")).body.fields).toEqual({
    email: "Somebody in your team has this address already.",
  });
});

test("deactivating ends sessions, sign-in, links and resets at once, and can be undone", async () => {
  const email = "leaver@example.com";
  const leaver = await invitePartner(school, admin, email);
  await school.visitor().ok("POST", "password-resets", { email });
  await setActive(admin, leaver.userId, false);
  const signIn = (password: string) => school.visitor().send("POST", "/api/auth/sign-in/email", { email, password });

  expect((await leaver.send("GET", "candidates")).status).toBe(401);
  const refused = await signIn(PASSWORD);
  expect([refused.body.code, refused.headers.getSetCookie(), (await signIn("wrong")).body.code]).toEqual([
    "DEACTIVATED",
    [],
    "INVALID_EMAIL_OR_PASSWORD",
  ]);
  expect(await school.sql("select from sessions where user_id = $1", leaver.userId)).toEqual([]);
  await school.visitor().ok("POST", "password-resets", { email });
  expect((await school.visitor().send("GET", `password-resets/${await school.token(email, "reset")}`)).status).toBe(
    410,
  );
  expect((await admin.ok("GET", "partners?state=deactivated")).items).toMatchObject([
    { email, can: { reactivate: true } },
  ]);

  await setActive(admin, leaver.userId, true);
  expect([(await leaver.send("GET", "candidates")).status, (await signIn(PASSWORD)).status]).toEqual([401, 200]);
});

test("a manager restores whom a manager removed, but not whom the school did", async () => {
  const { userId } = (await invite(employer, "removed@example.com", "hr")).body;
  await acceptInvitation(school, "removed@example.com");
  await setActive(employer, userId, false);
  expect((await setActive(employer, userId, true)).status).toBe(200);
  await setActive(admin, userId, false);
  expect([(await setActive(employer, userId, false)).status, (await setActive(employer, userId, true)).status]).toEqual(
    [409, 409],
  );
});

test("the last manager cannot leave", async () => {
  const rival = await school.as("rival");
  expect((await setActive(rival, await idOf(rival), false)).body.message).toBe(
    "The last hiring manager cannot be removed.",
  );
  expect((await rival.send("GET", "team")).status).toBe(200);
});

test("the last admin cannot be removed: not for one who is only invited, and not by two removing each other", async () => {
  const { userId } = (await invite(admin, "second@example.com", "admin")).body;
  const firstId = await idOf(admin);
  expect((await setActive(admin, firstId, false)).body.message).toBe("The last admin cannot be removed.");
  const second = await acceptInvitation(school, "second@example.com");
  const replies = await Promise.all([setActive(admin, userId, false), setActive(second, firstId, false)]);
  expect(replies.filter(({ status }) => status === 200)).toHaveLength(1);
  expect(await school.sql("select from users where role = 'admin' and deactivated_at is null")).toHaveLength(1);
});
