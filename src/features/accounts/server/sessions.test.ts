import { expect, test } from "vitest";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { MINUTE_MS } from "~/platform/durations";
import { applicationForm } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";

const school = await openSchool("demo", { TRUST_PROXY: "true" });

const attempt = (body: object, from = "192.0.2.1") =>
  school
    .visitor()
    .send("POST", "/api/auth/sign-in/email", { password: DEMO_PASSWORD, ...body }, { "x-forwarded-for": from });

test("an address is matched whatever its case, and the cookie outlives the browser only when asked", async () => {
  const cookie = async (body: object) =>
    (await attempt({ email: " Admin@Example.com ", ...body })).headers.getSetCookie()[0];
  expect(await cookie({})).toMatch(/^foothold.session_token=[^;]+; Path=\/; HttpOnly; SameSite=Lax$/);
  expect(await cookie({ rememberMe: true })).toContain("Max-Age=");
});

test("a wrong password, an unknown address and an account without a password get the same answer", async () => {
  await (await school.as("admin")).ok("POST", "team", {
    first: "In",
    last: "Vited",
    email: "invited@example.com",
    role: "admin",
  });
  const bodies = [
    { email: "hr@example.com", password: "wrong" },
    { email: "nobody@example.com" },
    { email: "invited@example.com" },
    { email: "nonsense" },
  ];
  for (const body of bodies) {
    expect(await attempt(body)).toMatchObject({
      status: 401,
      body: { message: "Invalid username or password. Please try again." },
    });
  }
});

test("guessing is stopped after ten tries, for that guesser only, and for a while", async () => {
  const email = "rival@example.com";
  const guesses = await Promise.all(
    Array.from({ length: 14 }, (_, n) => attempt({ email, password: `guess-${n}` }, `192.0.2.${n}, 192.0.2.66`)),
  );
  expect(guesses.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
  expect((await attempt({ email }, "192.0.2.66")).body.message).toBe("Too many tries. Please try again in 15 minutes.");
  expect((await attempt({ email }, "192.0.2.67")).status).toBe(200);
  expect((await later(16 * MINUTE_MS, () => attempt({ email }, "192.0.2.66"))).status).toBe(200);
});

test("a class of 200 behind one address signs in within the limits", async () => {
  await school.sql(`
    with class as (
      insert into users (email, first, last, role)
      select 'pupil' || n || '@example.com', 'Pupil', n, 'student' from generate_series(1, 200) n returning id)
    insert into credentials (user_id, account_id, provider_id, password)
    select id, id, 'credential', (select password from credentials limit 1) from class`);
  const replies = await Promise.all(
    Array.from({ length: 200 }, (_, n) => attempt({ email: `pupil${n + 1}@example.com` }, "192.0.2.200")),
  );
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));
});

test("activity keeps a session, and 3600 idle seconds end it", async () => {
  const admin = await school.as("admin");
  const after = (minutes: number) => later(minutes * MINUTE_MS, () => admin.send("GET", "cohorts"));
  expect((await after(59)).status).toBe(200);
  expect((await after(118)).status).toBe(200);
  expect(await after(178.1)).toMatchObject({ status: 401, body: { message: "Session timeout due to inactivity" } });
});

test("asking how long is left does not keep a session, reporting activity does, and neither revives one", async () => {
  const hr = await school.as("hr");
  const idle = (minutes: number, method: string) => later(minutes * MINUTE_MS, () => hr.ok(method, "/api/auth/idle"));
  expect((await idle(30, "GET")).secondsLeft).toBeCloseTo(1800, -2);
  expect((await idle(58, "GET")).secondsLeft).toBeLessThanOrEqual(120);
  expect((await idle(59, "POST")).secondsLeft).toBe(3600);
  expect((await idle(118, "GET")).userId).not.toBeNull();
  expect(await idle(120, "POST")).toEqual({ userId: null, secondsLeft: 0, timedOut: true });
  expect((await idle(120, "GET")).timedOut).toBe(true);
});

test("an expired session does not get in the way of a public form", async () => {
  const student = await school.as("student");
  const form = await applicationForm("after.timeout@example.com");
  expect((await later(61 * MINUTE_MS, () => student.send("POST", "applications", form))).status).toBe(200);
  expect(await school.recordOf("after.timeout@example.com")).toMatchObject({ stage: "applied" });
});

test("neither a copy of a signed-out cookie nor a token read from the database opens a session", async () => {
  const admin = await school.as("admin");
  const [name, value] = [...admin.cookies][0];
  const withCookie = async (cookie: string) =>
    (await school.visitor().send("GET", "cohorts", undefined, { cookie: `${name}=${cookie}` })).status;
  expect(await withCookie(value)).toBe(200);
  expect(await withCookie(value.split(".")[0])).toBe(401);
  await admin.ok("POST", "/api/auth/sign-out");
  expect(await withCookie(value)).toBe(401);
});
