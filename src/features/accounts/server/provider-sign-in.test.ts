import { afterAll, expect, test } from "vitest";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { MINUTE_MS } from "~/platform/durations";
import { readConfig } from "~/platform/server/config";
import { startProvider } from "~tests/support/oidc";
import { PASSWORD, passwordPair } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { acceptInvitation, enableTwoStep } from "~tests/support/steps";
import { Visitor } from "~tests/support/visitor";
import { identityOf } from "./provider";

const provider = await startProvider();
afterAll(provider.stop);
const school = await openSchool("demo", { RATE_LIMITS: "off", ...provider.settings });
provider.allow(school.services.config.publicUrl);
const admin = await school.as("admin");

/** Follows the provider's redirects in a browser of its own, and returns the query that it comes back with. */
async function visitProvider(url: string, claims: object | undefined) {
  provider.present = claims;
  const there = new Visitor(provider.settings.OIDC_ISSUER);
  let next = new URL(url);
  while (next.origin === there.baseUrl)
    next = new URL((await there.send("GET", next.pathname + next.search)).headers.get("location"), next);
  return next.search.slice(1);
}

const comeBack = (visitor: Visitor, query: string) => visitor.send("POST", "/api/auth/provider/return", { query });

async function signIn(claims: object | undefined, start = {}) {
  const visitor = school.visitor();
  const { url } = await visitor.ok("POST", "/api/auth/provider", start);
  const { status, body } = await comeBack(visitor, await visitProvider(url, claims));
  return { visitor, status, body, email: await emailOf(visitor) };
}

const emailOf = async (visitor: Visitor) => (await visitor.ok("GET", "/api/auth/session")).user?.email;

async function invite(email: string) {
  const { userId } = await admin.ok("POST", "team", { first: "Ida", last: "Ek", email, role: "admin" });
  return { userId, token: await school.token(email, "invitation") };
}

async function connect(visitor: Visitor, sub: string, currentPassword = PASSWORD) {
  const { url } = await visitor.ok("POST", "account/provider", { currentPassword });
  return comeBack(visitor, await visitProvider(url, { sub }));
}

test("an invitation ties a work account, once, and deactivation shuts it out", async () => {
  const { userId, token } = await invite("ida@school.example");
  expect(await signIn({ sub: "ida" }, { token })).toMatchObject({ email: "ida@school.example" });
  expect((await school.visitor().send("POST", "/api/auth/provider", { token })).status).toBe(410);
  expect(await signIn({ sub: "ida" }, { next: "/admin/programs?q=a%20b" })).toMatchObject({
    email: "ida@school.example",
    body: { next: "/admin/programs?q=a%20b" },
  });
  expect((await admin.ok("GET", "team?q=ida@school")).items).toMatchObject([{ state: "active" }]);

  await admin.ok("PUT", `users/${userId}/active`, { active: false });
  expect(await signIn({ sub: "ida" })).toMatchObject({ email: undefined, status: 403 });
  await admin.ok("PUT", `users/${userId}/active`, { active: true });
  expect(await signIn({ sub: "ida" })).toMatchObject({ email: undefined, status: 403 });
});

test("an address opens nothing, whether its owner has joined or is only invited", async () => {
  await invite("waiting@school.example");
  for (const email of ["admin@example.com", "waiting@school.example"])
    expect(await signIn({ sub: "stranger", email })).toMatchObject({
      email: undefined,
      body: { code: "UNKNOWN_ACCOUNT" },
    });
});

test.each([{ hd: "elsewhere.example" }, { hd: undefined }, { email_verified: false }])(
  "%o is refused, and the invitation stays",
  async (claims) => {
    const { token } = await invite(`${crypto.randomUUID()}@school.example`);
    expect(await signIn({ sub: "outsider", ...claims }, { token })).toMatchObject({
      email: undefined,
      body: { code: "FOREIGN_ACCOUNT" },
    });
    expect(await school.visitor().ok("GET", `invitations/${token}`)).toMatchObject({ mayUseProvider: true });
  },
);

test("a partner's invitation takes a password", async () => {
  const email = "lee@marsh.example";
  await admin.ok("POST", "partners", {
    first: "Lee",
    last: "Marsh",
    email,
    role: "employer",
    organizationName: "Marsh",
  });
  expect(
    (await school.visitor().send("POST", "/api/auth/provider", { token: await school.token(email, "invitation") }))
      .status,
  ).toBe(403);
});

test("a return counts only once, in time, in the browser that left, and with a true signature", async () => {
  await signIn({ sub: "joe" }, await invite("joe@school.example"));
  const [own, other] = [school.visitor(), school.visitor()];
  await other.ok("POST", "/api/auth/provider", {});
  const query = await visitProvider((await own.ok("POST", "/api/auth/provider", {})).url, { sub: "joe" });
  const copy = school.visitor();
  for (const cookie of own.cookies) copy.cookies.set(...cookie);
  const replies = [
    await comeBack(school.visitor(), query),
    await comeBack(other, query),
    await later(16 * MINUTE_MS, () => comeBack(own, query)),
    await comeBack(own, query),
    await comeBack(copy, query),
  ];
  expect(replies.map(({ status }) => status)).toEqual([410, 409, 410, 200, 409]);

  expect(await signIn(undefined)).toMatchObject({ status: 409, email: undefined });
  provider.forges = true;
  const forged = await signIn({ sub: "joe" });
  provider.forges = false;
  expect(forged).toMatchObject({ status: 409, email: undefined });
});

test("a member connects with their password, still owes their code, and a new password disconnects", async () => {
  await invite("kim@school.example");
  const kim = await acceptInvitation(school, "kim@school.example");
  expect((await kim.send("POST", "account/provider", { currentPassword: "Wrong" })).status).toBe(400);
  expect((await connect(kim, "kim")).body).toEqual({ next: "/account" });
  expect((await connect(admin, "kim", DEMO_PASSWORD)).status).toBe(409);

  const { recoveryCodes } = await enableTwoStep(kim);
  const { visitor, ...halfway } = await signIn({ sub: "kim" });
  expect(halfway).toMatchObject({ body: { next: null }, email: undefined });
  expect((await visitor.send("POST", "/api/auth/provider/code", { code: "000000" })).status).toBe(401);
  await visitor.ok("POST", "/api/auth/provider/code", { code: recoveryCodes[0] });
  expect(await emailOf(visitor)).toBe("kim@school.example");

  await kim.ok("PUT", "account/password", { currentPassword: PASSWORD, ...passwordPair("Another-Ledge-52") });
  expect(await signIn({ sub: "kim" })).toMatchObject({ body: { code: "UNKNOWN_ACCOUNT" } });
});

test("somebody who joined without a password can choose one, which shuts out whoever used their invitation", async () => {
  const email = "lou@school.example";
  const { visitor } = await signIn({ sub: "lou" }, await invite(email));
  expect((await visitor.send("DELETE", "account/provider", { currentPassword: PASSWORD })).text).toContain(
    "no password yet",
  );
  await visitor.ok("POST", "password-resets", { email });
  await visitor.ok("POST", `password-resets/${await school.token(email, "reset")}`, passwordPair());
  expect([await emailOf(visitor), (await signIn({ sub: "lou" })).email]).toEqual([undefined, undefined]);

  const owner = await school.visitor().signIn(email, PASSWORD);
  await connect(owner, "lou");
  expect((await signIn({ sub: "lou" })).email).toBe(email);
  await owner.ok("DELETE", "account/provider", { currentPassword: PASSWORD });
  expect((await signIn({ sub: "lou" })).email).toBeUndefined();
});

test("what was begun before a new password, or before two-step was reset, cannot be finished", async () => {
  const { userId } = await invite("max@school.example");
  const max = await acceptInvitation(school, "max@school.example");
  await connect(max, "max");
  await enableTwoStep(max);
  const { visitor } = await signIn({ sub: "max" });
  await admin.ok("DELETE", `users/${userId}/two-step`);
  expect((await visitor.send("POST", "/api/auth/provider/code", { code: "any" })).status).toBe(410);

  await max.signIn("max@school.example", PASSWORD);
  const query = await visitProvider((await max.ok("POST", "account/provider", { currentPassword: PASSWORD })).url, {
    sub: "intruder",
  });
  await max.ok("PUT", "account/password", { currentPassword: PASSWORD, ...passwordPair("Another-Ledge-52") });
  expect((await comeBack(max, query)).status).toBe(410);
  expect((await signIn({ sub: "intruder" })).email).toBeUndefined();
});

test("Entra's people go by tenant and object id, and its issuer has to name the tenant", () => {
  const tenant = "9188040d-0000-4c5b-b112-36a304b66dad";
  const oidcAt = (OIDC_ISSUER: string) =>
    readConfig({ OIDC_ISSUER, OIDC_CLIENT_ID: "a", OIDC_CLIENT_SECRET: "b" }).oidc;
  const entra = oidcAt(`https://login.microsoftonline.com/${tenant}/v2.0`);
  expect(identityOf(entra, { tid: tenant, oid: "o", sub: "s" })).toBe(`${tenant} o`);
  expect(identityOf(entra, { tid: "another", oid: "o", sub: "s" })).toBeUndefined();
  expect(() => oidcAt("https://login.microsoftonline.com/common/v2.0")).toThrow("your own tenant");
  expect(() => oidcAt("https://accounts.google.com")).toThrow("OIDC_DOMAIN");
  expect(() => oidcAt("http://id.school.example")).toThrow("https");
});
