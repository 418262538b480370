import { expect, test } from "vitest";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { PERMISSION_RULES, withBrought } from "~/features/accounts/permission-rules";
import { DAY_MS } from "~/platform/durations";
import { PERMISSIONS } from "~/platform/permissions";
import { addDays } from "~/platform/time";
import { openEdit } from "~tests/support/records";
import { PASSWORD } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { hire, idOf } from "~tests/support/staff";
import { apply } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const statusOf = async (...request: [who: typeof admin, method: string, path: string, input?: object]) =>
  (await request[0].send(request[1], request[2], request[3])).status;
const makeRole = async (name: string, permissions: string[]) =>
  (await admin.ok("POST", "roles", { name, permissions })).id;

test("nothing that somebody with a limit can hold brings along what concerns the whole school", () => {
  const limitable = PERMISSIONS.filter((permission) => !PERMISSION_RULES[permission].wholeSchool);
  expect(withBrought(limitable)).toEqual(limitable);
});

test("several roles add up, and a change counts in the next request", async () => {
  const both = await hire(school, admin, { roles: ["finance", "instructor"] });
  expect((await both.ok("GET", "/api/auth/session")).user).toMatchObject({
    role: "staff",
    roleNames: ["Instructor", "Finance"],
  });
  expect(await statusOf(both, "GET", "orders")).toBe(200);
  // Finance lists every cohort, and an instructor opens only their own.
  const [cohort] = (await both.ok("GET", "cohorts")).items;
  expect(await statusOf(both, "GET", `cohorts/${cohort.id}/roster`)).toBe(404);
  await admin.ok("PUT", `cohorts/${cohort.id}/instructors/${both.id}`, { assigned: true });
  expect(await statusOf(both, "GET", `cohorts/${cohort.id}/roster`)).toBe(200);
  await admin.ok("PUT", `users/${both.id}/roles`, { roles: ["instructor"] });
  expect([await statusOf(both, "GET", "orders"), (await both.ok("GET", "account")).role]).toEqual([403, "instructor"]);
});

test("a school's own role follows its edits, and cannot be deleted while somebody has it", async () => {
  const id = await makeRole("Web editor", ["website.manage"]);
  const editor = await hire(school, admin, { roles: [id] });
  expect([await statusOf(editor, "GET", "site/pages"), await statusOf(editor, "GET", "candidates")]).toEqual([
    200, 403,
  ]);
  await admin.ok("POST", "roles", { id, name: "Web editor", permissions: ["payments.read"] });
  expect([await statusOf(editor, "GET", "site/pages"), await statusOf(editor, "GET", "candidates")]).toEqual([
    403, 200,
  ]);
  const stale = { id, name: "Web editor", permissions: ["tasks.use"], was: { permissions: ["website.manage"] } };
  expect((await admin.send("POST", "roles", stale)).body.code).toBe("CHANGED_MEANWHILE");
  expect(await statusOf(admin, "POST", "roles", { name: "coach", permissions: ["tasks.use"] })).toBe(409);
  expect(await statusOf(admin, "POST", "roles", { name: "Reader", permissions: ["mailbox.read"] })).toBe(400);
  expect(await statusOf(admin, "DELETE", `roles/${id}`)).toBe(409);
  await admin.ok("PUT", `users/${editor.id}/active`, { active: false });
  await admin.ok("DELETE", `roles/${id}`);
  expect(await school.sql("select role_codes from users where id = $1", editor.id)).toEqual([{ role_codes: [] }]);
});

test("nobody grants what they do not hold, nor touches an account that holds more", async () => {
  const own = await makeRole("Office manager", [
    "staff.manage",
    "payments.setup",
    "notes.write",
    "tasks.use",
    "messages.send",
  ]);
  const manager = await hire(school, admin, { roles: [own] });
  const bookkeeper = await hire(school, manager, { role: "finance" });
  const invited = await admin.ok("POST", "team", {
    first: "Next",
    last: "Admin",
    email: "next@example.com",
    role: "admin",
  });
  const person = { first: "A", last: "B", email: "ab@example.com" };
  expect({
    invite: await statusOf(manager, "POST", "team", { ...person, role: "admin" }),
    promote: await statusOf(manager, "PUT", `users/${bookkeeper.id}/roles`, { roles: ["coach"] }),
    self: await statusOf(manager, "PUT", `users/${manager.id}/roles`, { roles: [own, "admin"] }),
    widen: await statusOf(manager, "POST", "roles", {
      id: own,
      name: "Office manager",
      permissions: ["privacy.manage"],
    }),
    link: await statusOf(manager, "POST", `users/${invited.userId}/invitation`),
    demote: await statusOf(manager, "PUT", `users/${await idOf(admin)}/roles`, { roles: ["finance"] }),
    close: await statusOf(manager, "PUT", `users/${await idOf(admin)}/active`, { active: false }),
    twoStep: await statusOf(manager, "DELETE", `users/${await idOf(admin)}/two-step`),
  }).toEqual({ invite: 403, promote: 403, self: 403, widen: 403, link: 404, demote: 404, close: 404, twoStep: 404 });
});

test("the last admin can neither give up the role nor limit it", async () => {
  const path = `users/${await idOf(admin)}/roles`;
  expect(await statusOf(admin, "PUT", path, { roles: ["coach"] })).toBe(409);
  expect(await statusOf(admin, "PUT", path, { roles: ["admin"], courses: ["Cyber"] })).toBe(409);
  expect(await statusOf(admin, "PUT", path, { roles: [] })).toBe(400);
});

test("a key does what was chosen, until its last day, and never more than its issuer", async () => {
  const role = await makeRole("Integrator", ["keys.manage", "payments.read", "hiring.read"]);
  const issuer = await hire(school, admin, { roles: [role] });
  const issue = (who, changes) =>
    who.send("POST", "api-keys", {
      name: "Script",
      currentPassword: who === admin ? DEMO_PASSWORD : PASSWORD,
      ...changes,
    });
  const get = async (key: string, path: string) =>
    (await school.visitor().send("GET", path, undefined, { authorization: `Bearer ${key}` })).status;
  expect((await issue(issuer, { permissions: ["privacy.manage"] })).status).toBe(403);
  expect((await issue(admin, { expiresOn: "2020-01-01" })).status).toBe(400);

  const lastDay = addDays(new Date().toISOString().slice(0, 10), 2);
  const { key } = (await issue(admin, { permissions: ["payments.read"], expiresOn: lastDay })).body;
  expect([
    await get(key, "orders"),
    await get(key, "candidates"),
    await get(key, "offers"),
    await get(key, "tasks"),
  ]).toEqual([200, 200, 403, 403]);
  expect(await later(4 * DAY_MS, () => get(key, "orders"))).toBe(401);

  const whole = (await issue(issuer, {})).body.key;
  expect([await get(whole, "offers"), await get(whole, "audit-log")]).toEqual([200, 403]);
  await admin.ok("POST", "roles", { id: role, name: "Integrator", permissions: ["keys.manage", "payments.read"] });
  expect(await get(whole, "offers")).toBe(403);
  await admin.ok("PUT", `users/${issuer.id}/roles`, { roles: ["finance"] });
  expect(await get(whole, "orders")).toBe(401);
});

test("Finance learns no grade or result by a list, a filter, an order, the history or a file", async () => {
  const finance = await school.as("finance");
  const { id } = await school.recordOf("student@example.com");
  const profile = await finance.ok("GET", `candidates/${id}`);
  expect(profile).toMatchObject({ grades: Array(6).fill(null), assessedCode: [] });
  expect(profile).not.toHaveProperty("examScore");
  for (const path of ["candidates?sort=grade", "candidates?minGrade=80", "people?examFlag=pass"])
    expect(await statusOf(finance, "GET", path)).toBe(403);
  expect(await statusOf(finance, "GET", "people?by=grade")).toBe(400);
  expect((await finance.ok("GET", "people?columns=grade,assessment,email")).columns).toMatchObject([{ key: "email" }]);
  const kinds = async (who) => new Set((await who.ok("GET", `candidates/${id}/history`)).items.map(({ kind }) => kind));
  expect([(await kinds(admin)).has("assessment"), (await kinds(finance)).has("assessment")]).toEqual([true, false]);
  const [document] = await school.sql("select candidate_id, file_id from documents");
  const path = `candidates/${document.candidate_id}/files/${document.file_id}`;
  expect([await statusOf(admin, "GET", path), await statusOf(finance, "GET", path)]).toEqual([200, 404]);
});

test("a coach cannot come by a student's account through its address", async () => {
  const [coach, { id }] = [await school.as("coach"), await school.recordOf("student@example.com")];
  const edit = { ...(await openEdit(coach, id)), email: "mine@example.com" };
  expect(await statusOf(coach, "PUT", `candidates/${id}/record`, edit)).toBe(403);
  expect(await statusOf(coach, "PATCH", `candidates/${id}`, { email: "mine@example.com" })).toBe(409);
});

test("nor by that of somebody who has paid or applied; Admissions corrects an applicant's", async () => {
  const [coach, officer] = [await school.as("coach"), await school.as("admissions")];
  const { id } = await apply(school, "tpyo@example.com");
  expect(await statusOf(coach, "PATCH", `candidates/${id}`, { email: "mine@example.com" })).toBe(403);
  await officer.ok("PATCH", `candidates/${id}`, { email: "typo@example.com" });
  await admin.ok("POST", "orders", {
    email: "typo@example.com",
    course: "FullStack",
    amountCents: 100,
    method: "transfer",
  });
  expect(await statusOf(officer, "PATCH", `candidates/${id}`, { email: "mine@example.com" })).toBe(403);
});

test("a copied invitation dies when its account gains a permission", async () => {
  const role = await makeRole("Growing", ["tasks.use"]);
  const invite = (email: string) => admin.ok("POST", "team", { first: "A", last: "B", email, roles: [role] });
  const opens = ({ url }) => statusOf(school.visitor(), "GET", `invitations/${url.split("/").at(-1)}`);
  const [promoted, widened] = [await invite("promoted@example.com"), await invite("widened@example.com")];
  await admin.ok("PUT", `users/${promoted.userId}/roles`, { roles: ["admin"] });
  expect([await opens(promoted), await opens(widened)]).toEqual([410, 200]);
  await admin.ok("POST", "roles", { id: role, name: "Growing", permissions: ["privacy.manage"] });
  expect([await opens(widened), await opens({ url: await school.token("widened@example.com", "invitation") })]).toEqual(
    [410, 200],
  );
});

test("Partnerships adds no login to a company that holds hiring documents", async () => {
  const [{ organization_id: organizationId }] = await school.sql("select organization_id from documents");
  const login = { first: "Me", last: "Again", email: "me.again@example.com", role: "hr", organizationId };
  expect(await statusOf(await school.as("partnerships"), "POST", "partners", login)).toBe(403);
});
