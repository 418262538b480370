import { createHash, createPublicKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { Ajv2019 } from "ajv/dist/2019";
import addFormats from "ajv-formats";
import jwt from "jsonwebtoken";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import { describe, expect, test } from "vitest";
import { graduatingClass } from "~tests/support/graduates";
import { inDays } from "~tests/support/hiring";
import { formOf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, stranger] = [await school.as("admin"), school.visitor()];
const { cohort, student, graduate } = await graduatingClass(school, admin, "Certificates");

const heldBy = async ({ id }) => (await admin.ok("GET", `candidates/${id}/certificates`)).items;
const pageOf = ({ url }, reader = stranger) => reader.ok("GET", `certificate-pages/${url.split("/").at(-1)}`);
const fetched = async (url: string) => stranger.ok("GET", new URL(url).pathname);

async function verified(token: string) {
  const { kid } = jwt.decode(token, { complete: true }).header;
  return jwt.verify(token, createPublicKey({ key: await fetched(kid), format: "jwk" }), { algorithms: ["RS256"] });
}

async function isRevoked(held) {
  const { id, credentialStatus } = await verified(held.jwt);
  const { revokedCredential, revokedCredentials } = await fetched(credentialStatus.id);
  expect(revokedCredentials).toEqual(revokedCredential);
  expect((await pageOf(held)).state === "revoked").toBe(revokedCredential.length > 0);
  return revokedCredential.some((one) => one.id === id && one.revoked);
}

test("graduating issues one, which the mail links to and another library verifies", async () => {
  const ada = await student("ada@cert.example");
  await Promise.all([ada.graduate({ notify: true }), ada.graduate({ notify: true })]);
  const [held, another] = await heldBy(ada);
  expect([another, (await school.mailTo(ada.email))[0].text]).toEqual([undefined, expect.stringContaining(held.url)]);

  const badge = await verified(held.jwt);
  const { credentialSubject: subject } = badge;
  expect([badge.iss, badge.jti, badge.sub, badge.nbf * 1000]).toEqual([
    badge.issuer.id,
    badge.id,
    subject.id,
    Date.parse(badge.validFrom),
  ]);
  expect(badge).toMatchObject({
    "@context": ["https://www.w3.org/ns/credentials/v2", "https://purl.imsglobal.org/spec/ob/v3p0/context-3.0.3.json"],
    type: ["VerifiableCredential", "OpenBadgeCredential"],
    credentialSubject: { achievement: { name: "Full-Stack Development", criteria: { narrative: expect.any(String) } } },
  });
  const [{ salt, identityHash }] = subject.identifier;
  expect(identityHash).toBe(`sha256$${createHash("sha256").update(`${ada.email}${salt}`).digest("hex")}`);
  const { header } = jwt.decode(held.jwt, { complete: true });
  const { headers, body } = await stranger.send("GET", "/.well-known/jwks.json");
  expect([Object.keys(header).sort(), headers.get("content-type")]).toEqual([
    ["alg", "kid", "typ"],
    "application/jwk-set+json",
  ]);
  expect(body.keys).toEqual([
    { kty: "RSA", n: expect.any(String), e: "AQAB", kid: header.kid, alg: "RS256", use: "sig" },
  ]);
  const [head, , signature] = held.jwt.split(".");
  await expect(
    verified(
      [head, Buffer.from(JSON.stringify({ ...badge, name: "Medicine" })).toString("base64url"), signature].join("."),
    ),
  ).rejects.toThrow("invalid signature");
});

// The schema is 1EdTech's, and no package ships it.
test.skipIf(!process.env.OPEN_BADGES_SCHEMA)("the badge fits the published schema", async () => {
  const fits = addFormats(new Ajv2019({ strict: false, allErrors: true })).compile(
    JSON.parse(readFileSync(process.env.OPEN_BADGES_SCHEMA, "utf8")),
  );
  const badge = await verified((await heldBy(await graduate("schema@cert.example")))[0].jwt);
  expect(fits(badge), JSON.stringify(fits.errors)).toBe(true);
  expect(fits({ ...badge, credentialSubject: { ...badge.credentialSubject, achievement: {} } })).toBe(false);
});

test("the PDF is one page in its graduate's language, whoever asks", async () => {
  const bo = await graduate("bo@cert.example");
  await bo.self.ok("PUT", "language", { language: "es" });
  const [held] = await heldBy(bo);
  const pdf = await getDocument({ data: new Uint8Array((await stranger.send("GET", held.pdfUrl)).bytes) }).promise;
  const text = (await (await pdf.getPage(1)).getTextContent()).items.map(({ str }) => str).join(" ");
  expect(pdf.numPages).toBe(1);
  for (const part of [held.name, "se graduó de", "180", "React", held.url]) expect(text).toContain(part);
});

test("grades show, and the page closes, only as the graduate chooses", async () => {
  const cy = await graduate("cy@cert.example");
  await cohort.grade(cy.id, { React: 90, Java: 70 });
  const [held] = await heldBy(cy);
  const choose = (choice: string, on: boolean) =>
    cy.self.ok("PUT", `certificates/${held.id}/choices/${choice}`, { on });
  expect(await pageOf(held)).toMatchObject({ state: "valid", grades: [] });
  await choose("showGrades", true);
  expect((await pageOf(held)).grades.map(({ value }) => value)).toEqual([80, 90, 70]);
  await choose("shared", false);
  expect([
    await pageOf(held),
    await pageOf(held, await school.as("employer")),
    (await pageOf(held, cy.self)).state,
  ]).toEqual([{ state: "private" }, { state: "private" }, "valid"]);
  expect(await pageOf(held, await school.as("finance"))).toEqual({ state: "private" });
  for (const file of [held.pdfUrl, held.badgeUrl, "certificate-pages/a%00b"])
    expect((await stranger.send("GET", file)).status).toBe(404);
});

describe("it is revoked", () => {
  test("by an Undo, for good", async () => {
    const di = await graduate("di@cert.example");
    const [first] = await heldBy(di);
    expect(await isRevoked(first)).toBe(false);
    await admin.ok("DELETE", `enrolments/${di.enrolmentId}/ending`, {});
    expect([await isRevoked(first), await pageOf(first), (await stranger.send("GET", first.pdfUrl)).status]).toEqual([
      true,
      { state: "revoked", revokedOn: inDays(0) },
      404,
    ]);
    await di.graduate();
    expect([await isRevoked((await heldBy(di))[0]), await isRevoked(first)]).toEqual([false, true]);
  });

  test("by the school's correction of a name, but not by the graduate's own", async () => {
    const ed = await graduate("ed@cert.example");
    const [first] = await heldBy(ed);

    await ed.self.ok("PUT", "account", { email: ed.email, first: "Somebody", last: "Else" });
    await cohort.grade(ed.id, { React: 90 });
    expect(await heldBy(ed)).toEqual([first]);
    await admin.ok(
      "POST",
      "candidates/import",
      formOf({ file: new File([`email,first,last\n${ed.email},Eduardo,Right`], "people.csv") }),
    );
    await school.runJobs();
    const [second] = await heldBy(ed);
    expect([second.name, await isRevoked(second), await isRevoked(first)]).toEqual(["Eduardo Right", false, true]);
    expect((await school.mailTo(ed.email))[0].text).toMatch(
      new RegExp(`replaces your earlier one.*${second.url}`, "s"),
    );
    const correct = () => admin.send("POST", `certificates/${second.id}/correction`, { hours: 200 });
    expect([(await correct()).status, (await correct()).status, (await heldBy(ed))[0].hours]).toEqual([200, 409, 200]);
  });

  test("by an erasure, which leaves no name", async () => {
    const flo = await graduate("flo@cert.example");
    const [held] = await heldBy(flo);
    await admin.ok("DELETE", `candidates/${flo.id}`);
    expect(await isRevoked(held)).toBe(true);
    expect(JSON.stringify(await school.sql("select * from certificates where id = $1", held.id))).not.toContain(
      held.name,
    );
  });
});

test("past graduates are issued theirs once, and mailed once", async () => {
  const past = (await admin.ok("GET", "certified-cohorts")).items.find(({ lacking }) => lacking > 0);
  const results = await Promise.all(
    [1, 2].map(() => admin.ok("POST", "certificates", { cohortId: past.id, notify: true })),
  );
  expect(results.map(({ issued }) => issued).sort((a, b) => a - b)).toEqual([0, past.lacking]);
  await school.runJobs();
  const mailed = await school.sql(
    "select distinct recipient from mail where subject like '%ertifica%' and recipient not like '%@cert.example'",
  );
  expect(mailed).toHaveLength(past.lacking);
});

test("a merge keeps the only certificate valid, and of two keeps one with the stricter choices", async () => {
  async function merge({ id }, other) {
    const path = `candidates/${id}/merges/${other.id}`;
    await admin.ok("POST", path, { version: (await admin.ok("GET", path)).version });
  }
  const [imported, gus, twin] = [
    await graduate("gus0@cert.example"),
    await graduate("gus@cert.example"),
    await graduate("gus2@cert.example"),
  ];
  await school.sql("delete from certificates where candidate_id = $1", imported.id);
  const [[held], [spare]] = [await heldBy(gus), await heldBy(twin)];
  await merge(imported, gus);
  expect(await isRevoked(held)).toBe(false);
  await twin.self.ok("PUT", `certificates/${spare.id}/choices/shared`, { on: false });
  await merge(imported, twin);
  expect(await heldBy(imported)).toMatchObject([
    { id: held.id, shared: false, revokedAt: null },
    { id: spare.id, revokedBecause: "merged" },
  ]);
});
