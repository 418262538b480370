import { expect, test } from "vitest";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { HOUR_MS } from "~/platform/durations";
import { PASSWORD } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { acceptInvitation } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");
const { user } = await admin.ok("GET", "/api/auth/session");

const issue = (name: string) => admin.ok("POST", "api-keys", { name, currentPassword: DEMO_PASSWORD });
const withKey = (key: string, method = "GET", path = "candidates", body?: object) =>
  school.visitor().send(method, path, body, { authorization: `Bearer ${key}` });
const listed = async (name: string) => (await admin.ok("GET", `api-keys?q=${name}`)).items;

test("a key acts as its admin, shows its last use, is kept nowhere, and stops when revoked", async () => {
  const { id, key } = await issue("Payroll");
  expect(await listed("Payroll")).toMatchObject([{ id, ending: key.slice(-4), lastUsedAt: null }]);
  expect((await withKey(key, "GET", "/api/auth/session")).body.user.id).toBe(user.id);
  expect((await withKey(key, "GET", "team/export")).status).toBe(200);
  const [{ lastUsedAt }] = await listed("Payroll");
  expect((await later(5 * HOUR_MS, () => withKey(key))).body.items[0]).toHaveProperty("email");
  expect(Date.parse((await listed("Payroll"))[0].lastUsedAt) - Date.parse(lastUsedAt)).toBeGreaterThan(4 * HOUR_MS);

  const mail = await school.mailTo(user.email);
  expect(mail[0].text).toContain("Payroll");
  expect(JSON.stringify([await school.sql("select * from api_keys"), mail, school.logLines])).not.toContain(key);

  await admin.ok("DELETE", `api-keys/${id}`);
  for (const path of ["candidates", "school"]) {
    expect(await withKey(key, "GET", path)).toMatchObject({
      status: 401,
      body: { message: expect.stringContaining("not valid") },
    });
  }
  const audited = "select action from audit_log where actor_id = $1 and action ~ '^(api_key|team)' order by id";
  expect((await school.sql(audited, user.id)).map(({ action }) => action)).toEqual([
    "api_key.issued",
    "team.exported",
    "api_key.revoked",
  ]);
});

test("issuing takes a name and the admin's password", async () => {
  const fields = async (input: object) => (await admin.send("POST", "api-keys", input)).body.fields;
  expect(await fields({ name: " ", currentPassword: DEMO_PASSWORD })).toHaveProperty("name");
  expect(await fields({ name: "Guessed", currentPassword: "wrong" })).toHaveProperty("currentPassword");
  expect(await listed("Guessed")).toEqual([]);
});

test("a key cannot reach anything that would outlive it as a way in", async () => {
  const { id, key } = await issue("Limited");
  for (const route of [
    "GET api-keys",
    "POST api-keys",
    `DELETE api-keys/${id}`,
    "PUT account",
    "PUT account/password",
    "POST account/two-step/setup",
    "POST account/two-step",
    "POST account/two-step/recovery-codes",
    "POST account/two-step/off",
    `DELETE users/${user.id}/two-step`,
    "PUT settings/two-step",
    "POST team",
    "POST partners",
    `POST users/${user.id}/invitation`,
    "GET mail",
  ]) {
    const { status, body } = await withKey(key, ...route.split(" "));
    expect([status, body.code], route).toEqual([403, "SESSION_REQUIRED"]);
  }
});

test("a key dies with its admin's deactivation, for good", async () => {
  const email = "second.admin@example.com";
  const { userId } = await admin.ok("POST", "team", { first: "Second", last: "Admin", email, role: "admin" });
  const second = await acceptInvitation(school, email);
  const { key } = await second.ok("POST", "api-keys", { name: "Theirs", currentPassword: PASSWORD });
  expect((await withKey(key)).status).toBe(200);
  for (const active of [false, true]) {
    await admin.ok("PUT", `users/${userId}/active`, { active });
    expect((await withKey(key)).status).toBe(401);
  }
});

test("a proxy's own bearer token leaves the session alone", async () => {
  expect((await admin.send("GET", "candidates", undefined, { authorization: "Bearer of-a-proxy" })).status).toBe(200);
});
