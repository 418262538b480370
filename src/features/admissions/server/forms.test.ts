import { randomUUID } from "node:crypto";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { cohortRequest, formOf, programmeRequest, samplePdf } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { confirm } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const visitor = school.visitor();

await admin.ok("POST", "programmes", programmeRequest({ code: "Desk", name: "Help Desk", priceCents: null }));
await admin.ok("PUT", "programmes/Desk/applications", { open: true });
await admin.ok("POST", "fields", { key: "parent", label: "Do you care for a child?", type: "yesNo" });
await admin.ok("POST", "fields", { key: "hours", label: "Hours of care needed", type: "number" });
await admin.ok("POST", "fields", { key: "benefits", label: "Benefits", type: "yesNo", sensitive: true });

const FORM = "programmes/Desk/forms/standard";
const BLOCKS = [
  { key: "phone", required: true },
  { key: "resume" },
  { key: "fields.parent", required: true },
  { key: "fields.hours", required: true, when: { key: "fields.parent", is: ["yes"] } },
  { key: "fields.benefits" },
];
const save = (blocks: object[], publish = true) =>
  admin.send("PUT", FORM, { pages: [{ title: "You", blocks }], publish });
const live = async () =>
  (await visitor.ok("GET", "application-forms?track=standard")).items.find(({ course }) => course === "Desk");
const send = (email: string, changes = {}) =>
  visitor.send(
    "POST",
    "applications",
    formOf({
      first: "Sam",
      last: "Okoro",
      email,
      course: "Desk",
      acceptTerms: "true",
      phone: "202 555 0143",
      "fields[parent]": "no",
      ...changes,
    }),
  );
async function caseOf(email: string) {
  const [{ id }] = (await admin.ok("GET", `admission-cases?q=${email}`)).items;
  return admin.ok("GET", `admission-cases/${id}`);
}
const fieldsOf = async (email: string) =>
  (await admin.ok("GET", `candidates/${(await school.recordOf(email)).id}`)).fields;

await save(BLOCKS);

test("the server asks what the form asks: required, optional, and on a condition", async () => {
  expect((await send("a@forms.example", { phone: undefined })).text).toContain("Please enter your phone number");
  expect((await send("a@forms.example", { "fields[parent]": "yes" })).text).toContain("hours");
  expect(await school.recordOf("a@forms.example")).toBeUndefined();

  expect((await send("a@forms.example", { "fields[parent]": "yes", "fields[hours]": "12" })).status).toBe(200);
  expect((await send("b@forms.example", { "fields[hours]": "12" })).status).toBe(200);
  expect(await fieldsOf("a@forms.example")).toMatchObject({ parent: true, hours: 12 });
  expect(await fieldsOf("b@forms.example")).toMatchObject({ parent: false, hours: null });
});

test("without an assessment, an application is ready for a decision and leads to a seat", async () => {
  await send("c@forms.example", { "fields[benefits]": "yes" });
  await confirm(school, "c@forms.example");
  const details = await caseOf("c@forms.example");
  expect(details.state).toBe("ready");
  expect(JSON.stringify(details)).not.toContain("Benefits");
  const { id: cohortId } = await admin.ok("POST", "cohorts", cohortRequest("Desk 1", { course: "Desk" }));
  await admin.ok("POST", "admission-decisions", { caseIds: [details.id], outcome: "admitted", cohortId });
  expect((await admin.ok("GET", `cohorts/${cohortId}/roster`)).total).toBe(1);
  expect((await school.mailTo("c@forms.example")).map(({ text }) => text).join()).not.toMatch(/assessment/i);
});

test("a stranger's application changes no answer on a record until its owner confirms it", async () => {
  await admin.ok("POST", "candidates", { first: "Dee", last: "Ames", email: "d@forms.example", course: "Desk" });
  await send("d@forms.example", { "fields[parent]": "yes", "fields[hours]": "3" });
  expect(await fieldsOf("d@forms.example")).toMatchObject({ parent: null, hours: null });
  await confirm(school, "d@forms.example");
  expect(await fieldsOf("d@forms.example")).toMatchObject({ parent: true, hours: 3 });
});

test("a corrected application takes back what it no longer says", async () => {
  await save([...BLOCKS, { key: "links" }]);
  const submissionKey = randomUUID();
  await send("h@forms.example", {
    submissionKey,
    "fields[parent]": "yes",
    "fields[hours]": "12",
    "links[0]": "a.example/typo",
  });
  await send("h@forms.example", { submissionKey, "links[0]": "a.example/right" });
  expect(await fieldsOf("h@forms.example")).toMatchObject({ parent: false, hours: null });
  expect((await school.recordOf("h@forms.example")).projects).toMatchObject([{ url: "https://a.example/right" }]);
  await save(BLOCKS);
});

test("a choice that a question depends on stays, and a download has its words and the person's own file", async () => {
  await admin.ok("POST", "fields", { key: "way", label: "Way", type: "choice", options: ["Bus", "Car"] });
  await admin.ok("POST", "fields", { key: "permit", label: "Permit", type: "file" });
  await save([...BLOCKS, { key: "fields.way" }, { key: "fields.permit", when: { key: "fields.way", is: ["c_2"] } }]);
  expect((await admin.send("PUT", "fields/way", { label: "Way", options: ["Bus", "Own car"] })).text).toContain(
    "Help Desk",
  );

  await send("i@forms.example", {
    "fields[way]": "Car",
    "fields[permit]": new File([await samplePdf("Permit")], "permit.pdf"),
  });
  await visitor.ok("POST", "privacy-links", { email: "i@forms.example" });
  const entries = unzipSync(
    (await visitor.send("GET", `privacy-links/${await school.token("i@forms.example", "your-data")}/archive`)).bytes,
  );
  expect(Object.keys(entries).join()).toContain("permit.pdf");
  expect(JSON.parse(strFromU8(entries["data/applications.json"]))).toMatchObject([
    { answers: { fields: { way: ["Car"] } } },
  ]);
  await save(BLOCKS);
});

test.each([
  ["is asked twice", [{ key: "phone" }, { key: "phone" }]],
  ["does not come before it", [BLOCKS[3], BLOCKS[2]]],
  ["nobody can give", [BLOCKS[2], { key: "phone", when: { key: "fields.parent", is: ["maybe"] } }]],
  [
    "how a sensitive question was answered",
    [BLOCKS[4], { key: "phone", when: { key: "fields.benefits", is: ["yes"] } }],
  ],
  ["cannot be required", [{ key: "showToEmployers", required: true }]],
])("a form is refused where a question %s", async (cause, blocks) => {
  expect((await save(blocks)).text).toContain(cause);
});

test("a draft is not live, and an application keeps the version that it answered", async () => {
  await send("e@forms.example");
  const before = await live();
  await save([...BLOCKS, { key: "location", required: true }], false);
  expect(await live()).toEqual(before);
  await save([...BLOCKS, { key: "location", required: true }]);
  await admin.ok("PUT", "fields/parent", { label: "Are you a parent?" });

  expect((await caseOf("e@forms.example")).application.fields).toMatchObject([{ label: "Do you care for a child?" }]);
  expect((await send("f@forms.example")).text).toContain("where you live");
  expect((await send("f@forms.example", { formId: before.id })).status).toBe(200);
  expect((await later(2 * DAY_MS, () => send("g@forms.example", { formId: before.id }))).text).toContain(
    "load the page again",
  );
  expect((await admin.send("PUT", "fields/parent/retired", { retired: true })).text).toContain("Help Desk");
  await save(BLOCKS);
});

test("an unfinished application moves to another device with its file, and without its sensitive answers", async () => {
  const [key, email] = [randomUUID(), "later@forms.example"];
  const draft = { key, email, course: "Desk", track: "standard" };
  await visitor.ok("PUT", "application-drafts", {
    ...draft,
    typed: { first: "Sam", "fields.benefits": "yes", gender: "male" },
  });
  const pdf = await samplePdf("A kept resume");
  await visitor.ok("PUT", "application-drafts/file", formOf({ key, name: "resume", file: new File([pdf], "cv.pdf") }));
  await visitor.ok("POST", "application-drafts/link", { key });

  const link = `application-draft-links/${await school.token(email, "apply-later")}`;
  const resumed = await school.visitor().ok("POST", link);
  expect([resumed.typed, resumed.files]).toEqual([{ first: "Sam" }, { resume: "cv.pdf" }]);
  // Whoever began it under this address cannot reach what its owner adds.
  await visitor.ok("PUT", "application-drafts", { ...draft, typed: { first: "Other" } });
  const again = await school.visitor().ok("POST", link);
  expect(again.typed).toEqual({ first: "Sam" });
  expect(
    (await visitor.send("PUT", "application-drafts", { ...draft, key: resumed.key, known: true, typed: {} })).status,
  ).toBe(410);
  expect((await send(email, { draftKey: resumed.key, "keptFiles[0]": "resume" })).text).toContain("attach it again");

  expect((await send(email, { draftKey: again.key })).status).toBe(200);
  const { id } = await school.recordOf(email);
  expect((await admin.send("GET", `candidates/${id}/resume`)).bytes).toEqual(Buffer.from(pdf));
  expect((await visitor.send("POST", link)).status).toBe(410);
  await admin.ok("DELETE", `candidates/${id}`);
  expect(await school.sql("select from application_drafts where email = $1", email)).toEqual([]);
  expect(await school.sql("select from files where name = 'cv.pdf'")).toEqual([]);
});

test("under another address a draft keeps its files, and its link ends", async () => {
  const draft = { key: randomUUID(), email: "typo@forms.example", course: "Desk", track: "standard", typed: {} };
  await visitor.ok("PUT", "application-drafts", draft);
  await visitor.ok(
    "PUT",
    "application-drafts/file",
    formOf({ key: draft.key, name: "resume", file: new File([await samplePdf("Mine")], "mine.pdf") }),
  );
  await visitor.ok("POST", "application-drafts/link", draft);
  expect(await visitor.ok("PUT", "application-drafts", { ...draft, email: "right@forms.example" })).toEqual({
    readdressed: true,
    files: ["resume"],
  });
  expect(
    (await visitor.send("POST", `application-draft-links/${await school.token(draft.email, "apply-later")}`)).status,
  ).toBe(410);
});
