import { expect, test } from "vitest";
import { DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { attemptRequest } from "./support/samples";
import { openSchool } from "./support/school";

const school = await openSchool("demo");
const signIn = { email: "admin@example.com", password: DEMO_PASSWORD };
const SIGN_IN = "/api/auth/sign-in/email";

test("a write from a foreign origin is refused, and our own origins and scripts pass", async () => {
  const { publicUrl } = school.services.config;
  const status = async (headers) => (await school.visitor().send("POST", SIGN_IN, signIn, headers)).status;
  for (const origin of ["https://elsewhere.example", "null", `${publicUrl}0`, publicUrl.replace("http", "https")]) {
    expect(await status({ origin }), origin).toBe(403);
  }
  expect(await status({ "sec-fetch-site": "cross-site" })).toBe(403);
  for (const headers of [{}, { origin: publicUrl }, { origin: publicUrl.replace("127.0.0.1", "localhost") }]) {
    expect(await status(headers)).toBe(200);
  }
});

test("the content security policy allows only our own scripts and a fresh nonce", async () => {
  const [first, second] = await Promise.all([1, 2].map(() => school.visitor().send("GET", "/api/docs")));
  const policy = first.headers.get("content-security-policy");
  const [, nonce] = /script-src 'self' 'nonce-([^']+)';/.exec(policy);
  expect(first.text).toContain(`nonce="${nonce}"`);
  expect(second.text).not.toContain(nonce);
  expect(policy).toContain("frame-ancestors 'none'");
  expect(first.headers.get("x-content-type-options")).toBe("nosniff");
});

test("the OpenAPI document describes the routes and their refusals", async () => {
  const { paths } = await school.visitor().ok("GET", "openapi.json");
  const inquiry = paths["/api/v1/inquiries"].post;
  expect(inquiry.requestBody.content["application/json"].schema.required).toContain("weekdays");
  expect(inquiry.responses).toHaveProperty("4XX");
  expect(Object.keys(paths["/api/v1/applications"].post.requestBody.content)).toContain("multipart/form-data");
  expect(paths).toHaveProperty([SIGN_IN, "post"]);
});

test("malformed and oversized requests get a code and a message", async () => {
  const post = (body: string) =>
    fetch(`${school.services.config.publicUrl}/api/v1/attempts`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
  const replies = await Promise.all(
    ["{", "[]", JSON.stringify(attemptRequest("a@example.com", { first: "A\0" }))].map(post),
  );
  for (const reply of replies)
    expect([reply.status, await reply.json()]).toMatchObject([
      400,
      { code: "BAD_REQUEST", message: expect.any(String) },
    ]);
  const large = await post(JSON.stringify({ first: "x".repeat(1024 * 1024) }));
  expect([large.status, (await large.json()).message]).toEqual([413, "The request is too large. The limit is 1 MB."]);
});

test("a body sent in chunks, as some proxies do, is read and limited like any other", async () => {
  const post = async (body: object) => {
    const chunks = new Blob([JSON.stringify(body)]).stream();
    const init = { method: "POST", headers: { "content-type": "application/json" }, body: chunks, duplex: "half" };
    return (await fetch(`${school.services.config.publicUrl}${SIGN_IN}`, init)).status;
  };
  expect(await post(signIn)).toBe(200);
  expect(await post({ ...signIn, padding: "x".repeat(1024 * 1024) })).toBe(413);
});

test("nobody can sign up", async () => {
  const reply = await school
    .visitor()
    .send("POST", "/api/auth/sign-up/email", { ...signIn, email: "new@example.com", name: "N", role: "admin" });
  expect([reply.status, reply.body.code]).toEqual([404, "NOT_FOUND"]);
});

test("a fault is logged without the data of the query that failed, and is not explained to the caller", async () => {
  await school.sql("alter table candidates add constraint broken check (last <> 'Secretname') not valid");
  const reply = await school
    .visitor()
    .send("POST", "attempts", attemptRequest("private@example.com", { last: "Secretname" }));
  expect([reply.status, reply.body.code]).toEqual([500, "INTERNAL_SERVER_ERROR"]);
  const fault = school.logLines.map((line) => JSON.parse(line)).find(({ level }) => level === "error");
  expect(fault).toMatchObject({ procedure: "assessments.startAttempt", error: { cause: { code: "23514" } } });
  expect(school.logLines.join("") + reply.text).not.toMatch(/Secretname|private@/);
});

test("health and readiness answer", async () => {
  expect(await Promise.all(["/healthz", "/readyz"].map((path) => school.visitor().ok("GET", path)))).toEqual([
    { ok: true },
    { ok: true },
  ]);
});
