import { expect, test } from "vitest";
import { DAY_MS } from "~/platform/durations";
import { applicationForm, formOf, programmeRequest } from "~tests/support/samples";
import { later, openSchool } from "~tests/support/school";
import { confirm, inquire, sitExam } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");
const SPANISH = { "accept-language": "es-MX,es;q=0.9,en;q=0.5" };

async function applyIn(headers: object, email: string, changes = {}) {
  const { status } = await school
    .visitor()
    .send("POST", "applications", await applicationForm(email, changes), headers);
  expect(status).toBe(200);
  return school.recordOf(email);
}

const latest = async (email: string) => (await school.mailTo(email))[0];

test("a refusal is worded for whoever asks, also when two ask at once", async () => {
  const refusal = async (headers) =>
    (await school.visitor().send("POST", "password-resets", { email: "nobody" }, headers)).text;
  const [inSpanish, inEnglish, inGerman] = await Promise.all([SPANISH, {}, { "accept-language": "de" }].map(refusal));
  expect(inSpanish).toMatch(/correo/);
  expect(inEnglish).toMatch(/email/);
  expect(inGerman).toBe(inEnglish);
  expect((await admin.send("POST", "password-resets", { email: "nobody" }, SPANISH)).text).toBe(inEnglish);
});

test("an answer is the same answer in any language, and staff read it in English", async () => {
  const [luz, sam] = [await applyIn(SPANISH, "luz@example.com"), await applyIn({}, "sam@example.com")];
  expect([luz.language, sam.language]).toEqual(["es", null]);
  const history = async ({ id }) => JSON.stringify(await admin.ok("GET", `candidates/${id}`));
  expect(await history(luz)).not.toMatch(/Desarrollo|Solicit/);
  expect(luz.relocate).toBe(sam.relocate);
});

test("what a person typed stays as it was inside a translated sentence", async () => {
  const first = "<0>{name}\\u0041'";
  await applyIn(SPANISH, "marks@example.com", { first });
  const { text, html } = await latest("marks@example.com");
  expect(text).toContain(first);
  expect(html).not.toContain("<0>");
});

test("a colleague's decision and a job's reminder are mailed in the person's language", async () => {
  const email = "ines@example.com";
  const { id } = await applyIn(SPANISH, email);
  await confirm(school, email);
  const [{ id: caseId }] = (await admin.ok("GET", `admission-cases?q=${email}`)).items;
  await admin.ok("POST", "admission-decisions", { caseIds: [caseId], outcome: "admitted" });
  await later(DAY_MS, school.runJobs);
  expect((await school.mailTo(email)).map(({ text }) => text).join()).toMatch(/\/es\/seat\//);

  await admin.ok("PUT", `candidates/${id}/availability`, { available: true });
  const employer = await school.as("employer");
  const { path, slots } = await inquire(school, employer, email);
  await school.visitor().send("POST", path, { start: slots.at(-1) }, SPANISH);
  const before = (await school.mailTo(email)).length;
  await later(Date.parse(slots.at(-1)) - Date.now() - DAY_MS / 2, school.runJobs);
  const mails = await school.mailTo(email);
  expect(mails.length).toBeGreaterThan(before);
  for (const { subject, text } of mails) expect(`${subject} ${text}`).not.toMatch(/\b(your?|the|with)\b/i);
  const theirs = (await school.mailTo("employer@example.com")).map(({ subject, text }) => `${subject} ${text}`);
  expect(theirs.join()).toContain("Interview booked");
  expect(theirs.join()).not.toMatch(/entrevista/i);
});

test("a stranger who uses somebody's address does not change their language", async () => {
  await applyIn(SPANISH, "kept@example.com");
  await confirm(school, "kept@example.com");
  await applyIn({ "accept-language": "en" }, "kept@example.com", { course: "Cyber" });
  await sitExam(school.visitor(), "kept@example.com", 3);
  expect((await school.recordOf("kept@example.com")).language).toBe("es");
});

test("a sheet brings languages by name or code, and the list filters by them", async () => {
  const rows = ["Español", "es_MX", "SPANISH ", "English", ""].map(
    (cell, n) => `Ana,Sheet${n},ana${n}@example.com,${cell}`,
  );
  const file = new File([["First name,Last name,Email,Preferred language", ...rows].join("\n")], "people.csv");
  await admin.ok("POST", "candidates/import", formOf({ file }));
  const found = async (language) => (await admin.ok("GET", `candidates?q=sheet&language=${language}`)).total;
  expect([await found("es"), await found("en")]).toEqual([3, 1]);
});

test("a school's text falls back until it is translated, and again once it is reworded", async () => {
  await admin.ok("POST", "programmes", programmeRequest());
  const read = async () => (await school.visitor().send("GET", "programmes/Data", undefined, SPANISH)).text;
  const left = async () => (await admin.ok("GET", "texts/es?untranslated=true")).items.map(({ source }) => source);
  const source = "Turn tables into decisions.";
  expect(await read()).toContain(source);
  expect(await left()).toContain(source);
  await admin.ok("PUT", "texts/es", { source, text: "De las tablas a las decisiones." });
  expect(await read()).toContain("De las tablas");
  expect(await left()).not.toContain(source);
  await admin.ok("PUT", "programmes/Data", programmeRequest({ summary: "Find the story." }));
  expect(await read()).toContain("Find the story.");
  expect(await left()).toContain("Find the story.");
});

test("whoever has no language gets the default, and one that is turned off gives way to it", async () => {
  const subjectFor = async (email: string) => {
    await school.visitor().ok("POST", "privacy-links", { email });
    await school.runJobs();
    return (await latest(email)).subject;
  };
  const [english, inSpanish] = [await subjectFor("sam@example.com"), await subjectFor("luz@example.com")];
  expect(english).not.toBe(inSpanish);
  await admin.ok("PUT", "settings/languages", { first: "es", others: ["en"] });
  expect(await later(DAY_MS, () => subjectFor("sam@example.com"))).toBe(inSpanish);
  await admin.ok("PUT", "settings/languages", { first: "en" });
  expect(await later(2 * DAY_MS, () => subjectFor("luz@example.com"))).toBe(english);
  expect((await school.recordOf("luz@example.com")).language).toBe("es");
  expect((await admin.send("PUT", "settings/languages", { first: "fr" })).text).toContain("There is no file fr.po.");
});
