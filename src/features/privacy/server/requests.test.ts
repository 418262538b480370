import { parse } from "csv-parse/sync";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { scopeOf } from "~/platform/server/context";
import { inDays } from "~tests/support/hiring";
import { addRecord, editRecord } from "~tests/support/records";
import { attemptRequest, contactRequest } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { acceptInvitation, apply, enableTwoStep, makeAvailable, sitExam } from "~tests/support/steps";
import { sweepPrivacyVisits } from "./privacy-links";

const school = await openSchool("demo");
const admin = await school.as("admin");
const stranger = school.visitor();

async function linkFor(email: string) {
  await stranger.ok("POST", "privacy-links", { email });
  return `privacy-links/${await school.token(email, "your-data")}`;
}

async function askForErasure(email: string) {
  const link = await linkFor(email);
  await stranger.ok("PUT", `${link}/erasure-request`, {});
  return { link, ...(await admin.ok("GET", `erasure-requests?state=open&q=${email}`)).items[0] };
}

const join = (email: string, first = "Wren") =>
  stranger.ok("POST", "waitlist", { first, last: "Okoro", email, course: "Cyber" });

test("every address gets the same answer, and a known one at most five links an hour", async () => {
  await join("known@example.com");
  const replies = new Set();
  for (const email of ["unknown@example.com", ...Array(7).fill(" Known@example.com")]) {
    const { status, text } = await stranger.send("POST", "privacy-links", { email });
    replies.add(`${status} ${text}`);
  }
  expect([...replies]).toEqual(['200 {"ok":true}']);
  expect(await school.mailTo("unknown@example.com")).toEqual([]);
  expect(await school.sql("select email, count(*)::int from privacy_visits group by 1")).toEqual([
    { email: "known@example.com", count: 5 },
  ]);
  expect((await stranger.send("POST", "privacy-links", { email: "nonsense" })).body.fields).toHaveProperty("email");
});

test("a link shows consents and openings, changes consent, and works until it expires", async () => {
  const email = "linked@example.com";
  const id = await makeAvailable(school, admin, email);
  const employer = await school.as("employer");
  for (const path of ["", "", "/resume"]) await employer.send("GET", `candidates/${id}${path}`);
  await admin.ok("GET", `candidates/${id}`);
  const link = await linkFor(email);
  await stranger.ok("PUT", `${link}/consents/employers`, { granted: false });

  const { consents, openings, sharing } = await stranger.ok("GET", link);
  expect(sharing.employers).toBe(false);
  expect(consents.filter(({ audience }) => audience === "employers")).toMatchObject([
    { granted: false, via: "link" },
    { granted: true, via: "application" },
  ]);
  const { organization } = await employer.ok("GET", "account");
  expect(openings).toMatchObject([
    { organization, action: "resume.read" },
    { organization, action: "candidate.viewed" },
  ]);
  expect((await employer.send("GET", `candidates/${id}`)).status).toBe(404);
  expect((await later(DAY_MS + 1000, () => stranger.send("GET", `${link}/archive`))).status).toBe(410);
  await sweepPrivacyVisits(scopeOf(school.services, new Date(Date.now() + 2 * DAY_MS)));
  expect(await school.sql("select from privacy_visits")).toEqual([]);
});

test("accepting the terms is dated, but not for what a stranger sent in one's name", async () => {
  const email = "accepts@example.com";
  await apply(school, email);
  await school.visitor().ok("POST", "attempts", attemptRequest(email));
  await apply(school, email, { course: "Cyber" });
  const link = await linkFor(email);
  const { termsAccepted } = await stranger.ok("GET", link);
  expect(termsAccepted.map(({ occasion }) => occasion)).toEqual(["assessment", "application"]);
  expect(Date.now() - Date.parse(termsAccepted[1].at)).toBeLessThan(DAY_MS);
  await school.sql(
    "update attempts set set_aside_at = now() where candidate_id = $1",
    (await school.recordOf(email)).id,
  );
  expect((await stranger.ok("GET", link)).termsAccepted).toMatchObject([{ occasion: "application" }]);
});

test.each(["university/students", "candidates"])("a university's look at %s is noted once a day", async (list) => {
  const [university, student] = [await school.as("university"), await school.as("student")];
  const { id } = await school.recordOf("student@example.com");
  const count = async () => (await admin.ok("GET", `audit-log?action=progress.viewed&candidateId=${id}`)).total;
  await school.sql("update audit_log set at = at - interval '2 days' where action = 'progress.viewed'");
  const before = await count();
  for (const _ of [1, 2]) await university.ok("GET", `${list}?q=amara`);
  expect(await count()).toBe(before + 1);
  expect((await student.ok("GET", "me/privacy")).openings[0].action).toBe("progress.viewed");
});

test("a link gets round neither two-step sign-in nor a corrected address", async () => {
  await sitExam(school.visitor(), "careful@example.com", 24);
  const student = await acceptInvitation(school, "careful@example.com");
  const earlier = await linkFor("careful@example.com");
  await enableTwoStep(student);
  await stranger.ok("POST", "privacy-links", { email: "careful@example.com" });
  expect((await school.mailTo("careful@example.com"))[0].text).not.toContain("/your-data/");
  expect((await stranger.send("GET", earlier)).status).toBe(404);

  const id = await addRecord(admin, "typo@example.com");
  await join("typo@example.com", "Somebody else");
  const mistaken = await linkFor("typo@example.com");
  await editRecord(admin, id, { email: "right@example.com" });
  expect((await stranger.send("GET", mistaken)).status).toBe(410);
  await admin.ok("DELETE", `candidates/${id}`);
  expect(await school.sql("select from waitlist where email = 'typo@example.com'")).toHaveLength(1);
});

test("somebody without a record downloads, is declined, asks again and is erased", async () => {
  const email = "only.wrote@example.com";
  await join(email);
  await stranger.ok("POST", "messages", contactRequest(email));
  const { link, id, dueOn, candidate } = await askForErasure(email);
  expect([candidate, dueOn]).toEqual([null, inDays(30)]);
  expect(Object.keys(unzipSync((await stranger.send("GET", `${link}/archive`)).bytes))).toEqual([
    "README.txt",
    ...["mail", "messages", "waitlist", "erasure-requests"].map((name) => `data/${name}.json`),
  ]);

  expect((await admin.send("POST", `erasure-requests/${id}/refusal`, { reason: " " })).status).toBe(400);
  await admin.ok("POST", `erasure-requests/${id}/refusal`, { reason: "An open complaint" });
  expect((await school.mailTo(email))[0].text).toContain("An open complaint");
  expect((await stranger.ok("GET", link)).request).toMatchObject({ state: "declined", reason: "An open complaint" });

  const withdrawn = await askForErasure(email);
  await stranger.ok("DELETE", `${link}/erasure-request`);
  expect((await admin.send("POST", `erasure-requests/${withdrawn.id}/erasure`)).status).toBe(409);

  await Promise.all([1, 2, 3].map(() => stranger.ok("PUT", `${link}/erasure-request`, {})));
  const { items } = await admin.ok("GET", `erasure-requests?state=open&q=${email}`);
  expect(items).toHaveLength(1);
  expect(await admin.ok("POST", `erasure-requests/${items[0].id}/erasure`)).toEqual({ mailed: false });
  for (const table of ["waitlist", "messages", "mail", "erasure_requests", "privacy_visits"]) {
    expect(await school.sql(`select from ${table} found where found::text like $1`, `%${email}%`)).toEqual([]);
  }
  expect((await stranger.send("GET", link)).status).toBe(404);
});

test("an admin who is on the waitlist neither downloads nor loses the mail about other people", async () => {
  const email = "admin@example.com";
  await join(email);
  await stranger.ok("POST", "messages", contactRequest("writer@example.com", { lastName: "Zebulon" }));
  const { link, id } = await askForErasure(email);
  const mail = unzipSync((await stranger.send("GET", `${link}/archive`)).bytes)["data/mail.json"];
  expect(Buffer.from(mail).toString()).not.toContain("Zebulon");
  await admin.ok("POST", `erasure-requests/${id}/erasure`);
  expect((await admin.ok("GET", `mail?q=Zebulon&to=${email}`)).total).toBe(1);
});

test("a legal hold stops every way of erasing until it is lifted", async () => {
  const email = "held@example.com";
  const [id, otherId] = [await addRecord(admin, email), await addRecord(admin, "twin@example.com")];
  await join(email);
  await stranger.ok("POST", "messages", contactRequest(email));
  const request = await askForErasure(email);
  expect((await admin.send("POST", `candidates/${id}/legal-hold`, {})).status).toBe(400);
  await admin.ok("POST", `candidates/${id}/legal-hold`, { reason: "A dispute" });

  const idIn = async (list: string) => (await admin.ok("GET", `${list}?q=${email}`)).items[0].id;
  for (const [method, path] of [
    ["DELETE", `candidates/${id}`],
    ["POST", `erasure-requests/${request.id}/erasure`],
    ["DELETE", `waitlist/${await idIn("waitlist")}`],
    ["DELETE", `messages/${await idIn("messages")}`],
  ]) {
    expect((await admin.send(method, path)).body.code).toBe("LEGAL_HOLD");
  }
  const { results } = await admin.ok("POST", "candidate-actions", { action: "erase", ids: [id] });
  expect(results).toMatchObject([{ done: false, note: expect.stringContaining("legal hold") }]);
  for (const path of [`candidates/${id}/merges/${otherId}`, `candidates/${otherId}/merges/${id}`]) {
    const { version } = await admin.ok("GET", path);
    expect((await admin.send("POST", path, { version })).body.message).toContain("legal hold");
  }
  expect(JSON.stringify(await stranger.ok("GET", request.link))).not.toMatch(/dispute|hold/i);

  await admin.ok("POST", `candidates/${id}/legal-hold/lifting`, { reason: "Settled" });
  await admin.ok("DELETE", `candidates/${id}`);
  expect(await school.sql("select state from erasure_requests where id = $1", request.id)).toEqual([
    { state: "erased" },
  ]);
  const { items } = await admin.ok("GET", `audit-log?candidateId=${id}&q=hold`);
  expect(items.map(({ label }) => label)).toEqual(["Legal hold lifted", "Legal hold placed"]);
});

test("the audit log is searched by person, actor, action and the school's days, and exported whole", async () => {
  const id = await addRecord(admin, "audited@example.com", { first: "Zoë", last: "Audited" });
  // Pairs share an instant, and the day in New York runs from 05:00 to 05:00 UTC.
  await school.sql(
    `insert into audit_log (at, action, actor_id, organization_id, candidate_id)
     select '2020-01-10 04:59:00.000123Z'::timestamptz + (n / 2) * interval '1 minute', 'resume.read', id, organization_id, $1
     from users, generate_series(0, 2999) n where email = 'rival@example.com'`,
    id,
  );
  const exported = async (filters: string) =>
    parse((await admin.send("GET", `audit-log/export?${filters}`)).text, { bom: true, columns: true });
  expect(await exported("person=zoe audited&actor=rival@&action=resume.read")).toHaveLength(3000);
  expect(await exported("person=audited@&from=2020-01-10&to=2020-01-10")).toHaveLength(2880);
  expect(await exported("to=2020-01-09")).toMatchObject(
    Array(2).fill({ action: "Resume opened", person: "Zoë Audited" }),
  );
  expect((await admin.ok("GET", "audit-log?person=audited&actor=admin@")).items).toMatchObject([
    { label: "Candidate added" },
  ]);
  expect((await admin.ok("GET", "audit-log?person=nobody-at-all")).total).toBe(0);
  expect((await admin.ok("GET", "audit-log/actions")).items).toContainEqual({
    value: "session.started",
    label: "Signed in",
  });
  expect((await admin.send("GET", "audit-log?from=soon")).status).toBe(400);
});
