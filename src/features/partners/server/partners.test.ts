import { expect, test } from "vitest";
import { addRecord } from "~tests/support/records";
import { inquiryRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { invitePartner, makeAvailable } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, staff] = [await school.as("admin"), await school.as("partnerships")];
const find = async (name: string) =>
  (await staff.ok("GET", `partner-organizations?${new URLSearchParams({ q: name })}`)).items;
const open = async (name: string) => staff.ok("GET", `organizations/${(await find(name))[0].id}`);

function upload(text: string, dryRun = false) {
  const form = new FormData();
  form.set("file", new File([text], "partners.csv"));
  if (dryRun) form.set("dryRun", "true");
  return staff.ok("POST", "organizations/import", form);
}

const SHEET = `Company,Contact name,E-mail,Position,Website,Account manager
Zenith Labs,"Ruiz, Ana",ANA@zenith.example,CTO,zenith.example,Joaquin Esterhazy
zenith labs,Bo Chen,,Recruiter,,
Birch and Vale,Renata Holloway,employer@example.com,,,
3M,,,,,
Source: the spring job fair,,,,,
`;

test("an import adds companies and contacts, mails nobody, and changes nothing the second time", async () => {
  const counts = () => school.sql("select (select count(*) from mail) as mail, (select count(*) from users) as users");
  const before = await counts();
  expect(await upload(SHEET, true)).toMatchObject({
    imported: false,
    created: 3,
    unchanged: 1,
    errors: [{ row: 6, blocks: false }],
  });
  expect(await find("zenith")).toEqual([]);
  const reports = await Promise.all([upload(SHEET), upload(SHEET)]);
  expect(reports.map(({ created }) => created).sort()).toEqual([0, 3]);
  expect(await open("zenith")).toMatchObject({
    ...{ name: "Zenith Labs", website: "https://zenith.example/", owner: { name: "Joaquin Esterhazy" } },
    contacts: [
      { last: "Chen", email: null },
      { first: "Ana", last: "Ruiz", email: "ana@zenith.example", title: "CTO" },
    ],
  });
  expect([(await find("3M")).length, await counts()]).toEqual([1, before]);
  expect(await upload("Company,First name,Last name,Email\nZenith Labs,Bo,Chen,bo@zenith.example")).toMatchObject({
    created: 0,
    updated: 1,
  });
});

test("the export imports back unchanged", async () => {
  expect(await upload((await staff.send("GET", "partner-organizations/export")).text)).toMatchObject({
    created: 0,
    updated: 0,
    errors: [],
  });
});

test("a faulty row stops it all, and is named", async () => {
  const report = await upload(
    "Company,Full name,Email,Website\nGood Co,Al Ek,,a.example\n,No Body,,\nGood Co,,x@good.example,\nGood Co,,,b.example",
  );
  expect(report.errors.map(({ row, message }) => [row, message])).toEqual([
    [3, "It names no company or university."],
    [4, "Give the contact's first and last name."],
    [5, "Website: an earlier row gives another. Keep one."],
  ]);
  expect(await find("Good Co")).toEqual([]);
});

test("an erased contact does not come back with an old sheet", async () => {
  const sheet = "Company,Full name,Email\nAlum Works,Al Um,alum@example.com";
  await upload(sheet);
  await admin.ok("DELETE", `candidates/${await addRecord(admin, "alum@example.com")}`);
  expect((await upload(sheet)).errors).toMatchObject([{ blocks: false, message: expect.stringContaining("erased") }]);
  expect((await open("Alum Works")).contacts).toEqual([]);
});

test("a contact who is given a login is listed once", async () => {
  const { id } = await staff.ok("POST", "organizations", { name: "Login Ltd" });
  const person = { first: "Li", last: "Wu", email: "li@login.example" };
  await staff.ok("POST", `organizations/${id}/contacts`, person);
  expect((await staff.send("POST", `organizations/${id}/contacts`, person)).status).toBe(409);
  expect((await staff.send("POST", "organizations", { name: "login ltd." })).status).toBe(409);
  await staff.ok("POST", "partners", { ...person, role: "employer", organizationId: id });
  expect(await find("Login Ltd")).toMatchObject([{ logins: 1, contacts: 0 }]);
  expect((await staff.send("DELETE", `organizations/${id}`)).status).toBe(409);
});

test("twins merge with all that they have, once no candidate is torn between them", async () => {
  const manager = (name: string) =>
    invitePartner(school, admin, `${name.length}@twin.example`, { role: "employer", organizationName: name });
  const [one, two] = [await manager("Gemini"), await manager("The Gemini Co.")];
  const kept = await open("Gemini");
  const [{ id: otherId }] = kept.twins;
  const path = `organizations/${kept.id}/merges/${otherId}`;
  const candidateId = await makeAvailable(school, admin, "torn@example.com");
  const asked = [
    await one.ok("POST", "inquiries", inquiryRequest(candidateId)),
    await two.ok("POST", "inquiries", inquiryRequest(candidateId)),
  ];
  const contact = { first: "Same", last: "Person", email: "same@twin.example" };
  await staff.ok("POST", `organizations/${kept.id}/contacts`, contact);
  await staff.ok("POST", `organizations/${otherId}/contacts`, { ...contact, title: "CEO" });
  await staff.ok("POST", `organizations/${otherId}/notes`, { text: "Met at the fair" });
  await staff.ok("POST", "tasks", { title: "Call", dueOn: "2030-01-01", organizationId: otherId });
  expect((await staff.send("POST", path)).body.message).toContain("1 candidate is known to both");

  for (const { interviewId } of asked) await admin.ok("POST", `interviews/${interviewId}/cancellation`, {});
  expect((await staff.ok("GET", path)).moves).toContainEqual({ label: "Interviews", count: 1 });
  const replies = await Promise.all([staff.send("POST", path), staff.send("POST", path)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 404]);
  expect(await open("Gemini")).toMatchObject({
    logins: 2,
    otherNames: ["The Gemini Co."],
    contacts: [{ title: "CEO" }],
    twins: [],
  });
  expect((await two.ok("GET", "interviews")).total).toBe(2);
  expect((await staff.ok("GET", `organizations/${kept.id}/notes`)).total).toBe(1);
  expect((await staff.ok("GET", `tasks?organizationId=${kept.id}`)).total).toBe(1);
  expect((await staff.send("POST", "organizations", { name: "The Gemini Co." })).status).toBe(409);
  expect(await upload("Company\nThe Gemini Co.")).toMatchObject({ created: 0, unchanged: 1 });
});

test("a merge approves nobody, and joins no company to a university", async () => {
  const [company, university] = [await open("Birch"), await open("Harbor State")];
  expect((await staff.send("POST", `organizations/${company.id}/merges/${university.id}`)).status).toBe(409);
  const waiting = await open("Wrenfield");
  expect((await staff.send("POST", `organizations/${company.id}/merges/${waiting.id}`)).body.message).toContain(
    "not approved",
  );
});

test("hires to date count offers and reported jobs, and not a job that never began", async () => {
  const before = (await open("Birch")).hires.length;
  const id = await addRecord(admin, "worker@example.com");
  const job = {
    employerName: "BIRCH & VALE",
    role: "Developer",
    employmentType: "full_time",
    inField: "yes",
    startsOn: "2020-01-06",
  };
  const { id: jobId } = await admin.ok("POST", `candidates/${id}/placements`, job);
  expect((await find("Birch"))[0].hires).toBe(before + 1);
  await admin.ok("PUT", `placements/${jobId}/ending`, {
    ending: "never_started",
    endedOn: "2020-01-02",
    reason: "Moved",
  });
  expect((await open("Birch")).hires).toHaveLength(before);
});

test("a contact under a legal hold is neither changed nor deleted with their company", async () => {
  const { id } = await staff.ok("POST", "organizations", { name: "Held Ltd" });
  const contact = { first: "Hel", last: "Den", email: "held@example.com" };
  const { id: contactId } = await staff.ok("POST", `organizations/${id}/contacts`, contact);
  await admin.ok("POST", `candidates/${await addRecord(admin, contact.email)}/legal-hold`, { reason: "A dispute" });
  expect(
    (await staff.send("POST", `organizations/${id}/contacts`, { ...contact, contactId, email: undefined })).body.code,
  ).toBe("LEGAL_HOLD");
  expect((await staff.send("DELETE", `organizations/${id}`)).body.code).toBe("LEGAL_HOLD");
});
