import { expect, test } from "vitest";
import { pageAfterSignIn } from "~/features/accounts/landing";
import { DAY_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { PASSWORD } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { issueSetupLink } from "./setup";

const school = await openSchool("empty");
const admin = school.visitor();
const twice = (password: string) => ({ password, confirmPassword: password });
const apiPath = (url: string) => new URL(url).pathname.slice(1).replace("invitation/", "invitations/");
const invite = (email: string, changes = {}) =>
  admin.send("POST", "partners", {
    first: "Lee",
    last: "Marsh",
    email,
    role: "employer",
    organizationName: "Marsh & Co",
    ...changes,
  });

test("of two set-up links used at once, one makes the admin; then none is issued", async () => {
  const links = await Promise.all([1, 2].map(() => issueSetupLink(scopeOf(school.services))));
  const details = { schoolName: "42", timeZone: "Asia/Kolkata", first: "Dana", last: "W", ...twice(PASSWORD) };
  expect(
    (await admin.send("POST", apiPath(links[0]), { ...details, email: "a@example.com", timeZone: "Mars/Base" })).body
      .fields,
  ).toHaveProperty("timeZone");
  const replies = await Promise.all(
    links.map((link, n) => admin.send("POST", apiPath(link), { ...details, email: `admin${n}@example.com` })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 410]);
  expect(await admin.ok("GET", "school")).toMatchObject({ name: "42", timeZone: "Asia/Kolkata" });
  expect(await issueSetupLink(scopeOf(school.services))).toBeUndefined();
  expect(await school.sql("select password from credentials")).toEqual([
    { password: expect.stringMatching(/^\$argon2id\$/) },
  ]);
});

test("an invitation outlives being opened and a refused password, works once, and retires the earlier ones", async () => {
  const first = (await invite("leemarsh@example.com")).body;
  const path = apiPath((await admin.ok("POST", `users/${first.userId}/invitation`)).url);
  const lee = school.visitor();
  expect(await lee.ok("GET", path)).toEqual({ first: "Lee", email: "leemarsh@example.com" });
  for (const [password, message] of [
    ["Short1", /minimum 8/],
    ["nocapitals1", /a capital letter/],
    ["Password1", /too common/],
    ["LeeMarsh-2030", /user name/],
  ]) {
    expect((await lee.send("POST", path, twice(password))).body.fields.password).toMatch(message);
  }
  expect((await lee.ok("POST", path, twice(PASSWORD))).user.role).toBe("employer");
  for (const used of [path, apiPath(first.url)])
    expect((await lee.send("POST", used, twice("Another-One-9"))).body.code).toBe("LINK_USED");
  expect((await admin.send("POST", `users/${first.userId}/invitation`)).status).toBe(404);
});

test("an invitation expires", async () => {
  const path = apiPath((await invite("late@example.com")).body.url);
  expect((await later(15 * DAY_MS, () => school.visitor().send("GET", path))).body.code).toBe("LINK_EXPIRED");
});

test("a repeated partner makes no second user or organization, and HR needs an existing company", async () => {
  const replies = await Promise.all([1, 2, 3].map(() => invite("once@example.com", { organizationName: "Once" })));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  expect(await school.sql("select from organizations where name = 'Once'")).toHaveLength(1);
  expect((await invite("hr@example.com", { role: "hr" })).body.fields).toHaveProperty("organizationId");
});

test("after signing in, only a path of this site is followed", () => {
  expect(pageAfterSignIn("student", "/interview/1-2?a=b")).toBe("/interview/1-2?a=b");
  for (const next of [
    "//elsewhere.example",
    "/\\elsewhere.example",
    "https://elsewhere.example",
    "/\t/x",
    "/a/..//elsewhere.example",
    "/a?b\n",
    "",
    null,
  ]) {
    expect(pageAfterSignIn("student", next)).toBe("/student_command_center");
  }
});
