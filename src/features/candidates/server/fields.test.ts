import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { addRecord } from "~tests/support/records";
import { formOf, samplePdf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { grantAnswers } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, student, employer] = await Promise.all([school.as("admin"), school.as("student"), school.as("employer")]);
const { id: studentId } = await school.recordOf("student@example.com");

const define = (key: string, type: string, more = {}) =>
  admin.ok("POST", "fields", { key, label: `Their ${key}`, type, ...more });
const answer = (id: string, fields: object, more = {}) =>
  admin.send("PUT", `candidates/${id}/fields`, { fields, ...more });
const answersOf = async (id: string, who = admin) => (await who.ok("GET", `candidates/${id}`)).fields;
const found = async (query: string) => (await admin.ok("GET", `candidates?${query}`)).items.map(({ id }) => id);
const load = (content: string | Buffer) =>
  admin.ok("POST", "candidates/import", formOf({ file: new File([content], "s") }));
const archive = async (who, path: string) =>
  Object.entries(unzipSync((await who.send("GET", path)).bytes))
    .map(([name, bytes]) => name + strFromU8(bytes))
    .join("\n");

await define("caseworker", "text");
await define("story", "longText");
await define("children", "number");
await define("arrived", "date");
await define("car", "yesNo");
await define("shift", "choice", { options: ["Days", "Nights"] });
await define("needs", "choices", { options: ["Bus pass", "Meals, hot", "Child care"] });
await define("relative", "phone");
await define("shelter", "address");
await define("proof", "file");

const ALL = {
  caseworker: "=Ng",
  story: "One line.\nAnother.",
  children: 2,
  arrived: "2024-02-29",
  car: false,
  shift: "Nights",
  needs: ["Bus pass", "Meals, hot"],
  relative: "+1 202 555 0143",
  shelter: "4 Sample Avenue\nSpringfield",
};

test("every type is kept, filtered, exported and imported back unchanged", async () => {
  const id = await addRecord(admin, "all@fields.example");
  expect((await answer(id, ALL)).status).toBe(200);
  expect(await answersOf(id)).toMatchObject(ALL);
  for (const query of [
    "caseworker]==ng",
    "story]=another",
    "children]=1..2",
    "arrived]=2024-01-01..",
    "car]=no",
    "shift]=Nights",
    "needs]=Meals, hot",
    "shelter]=sample",
  ])
    expect(await found(`field[${query.replace("==", "=%3D")}`), query).toEqual([id]);
  for (const query of ["children]=3..", "car]=yes", "shift]=Evenings", "children]=many"])
    expect(await found(`field[${query}`), query).toEqual([]);

  const { bytes } = await admin.send("GET", "candidates/export?q=all@fields.example");
  expect(await load(bytes)).toMatchObject({ updated: 0, unchanged: 1, errors: [] });
  await answer(id, Object.fromEntries(Object.keys(ALL).map((key) => [key, null])));
  expect(await load(bytes)).toMatchObject({ updated: 1, errors: [] });
  expect(await answersOf(id)).toMatchObject(ALL);
});

test.each([
  ["children", "two", "a number"],
  ["arrived", "2023-02-29", "valid date"],
  ["shift", "Evenings", "Days; Nights"],
  ["relative", "call me", "phone"],
])("%s refuses “%s” in a form and in a sheet", async (key, value, cause) => {
  const { status, text } = await answer(studentId, { [key]: value });
  expect([status, text]).toEqual([400, expect.stringContaining(cause)]);
  const report = await load(`email,Their ${key}\nstudent@example.com,${value}`);
  expect(report).toMatchObject({ imported: false, errors: [{ row: 2 }] });
});

test("each audience sees, filters by and changes only its own fields", async () => {
  await define("locker", "text", { visibility: "person" });
  await define("hobby", "text", { visibility: "profile", editable: true });
  await answer(studentId, { caseworker: "Quillon", locker: "B12", hobby: "Chess" });
  expect(await answersOf(studentId, student)).toMatchObject({ locker: "B12", hobby: "Chess" });
  expect((await student.send("GET", `candidates/${studentId}`)).text).not.toContain("Quillon");
  const { text } = await employer.send("GET", `candidates/${studentId}`);
  expect([/Chess/.test(text), /B12|Quillon/.test(text)]).toEqual([true, false]);
  expect((await employer.send("GET", "candidates?field[locker]=B12")).status).toBe(400);

  const own = (fields: object) => student.send("PUT", `candidates/${studentId}/fields`, { fields });
  expect([(await own({ locker: "A1" })).status, (await own({ hobby: "Go" })).status]).toEqual([400, 200]);
  expect(await archive(student, "me/privacy/archive")).toMatch(/B12/);
  expect(await archive(admin, `candidates/${studentId}/archive`)).toMatch(/Quillon/);
});

test("a sensitive answer is read by the person, and with the grant, and by nobody else", async () => {
  await define("record", "text", { sensitive: true });
  await answer(studentId, { record: "Paroled" });
  for (const path of ["", "/fields", "/history", "/record"].map((end) => `candidates/${studentId}${end}`))
    expect((await admin.send("GET", path)).text, path).not.toContain("Paroled");
  expect((await admin.send("GET", "candidates/export")).text).not.toContain("Paroled");
  expect(await archive(admin, `candidates/${studentId}/archive`)).not.toContain("Paroled");
  expect((await admin.send("GET", "candidates?field[record]=Paroled")).status).toBe(400);
  expect(await archive(student, "me/privacy/archive")).toContain("Paroled");

  // An import must not tell whether a guess was right.
  const guesses = [];
  for (const guess of ["Paroled", "Pardoned"]) {
    const file = new File([`email,Their record\nstudent@example.com,${guess}`], "s");
    const { text } = await admin.send("POST", "candidates/import", formOf({ file, dryRun: "true" }));
    guesses.push(text.replaceAll(guess, ""));
  }
  expect(guesses[0]).toBe(guesses[1]);

  const path = `candidates/${studentId}/self-identification`;
  expect((await admin.send("GET", path)).status).toBe(403);
  await grantAnswers(admin);
  expect((await admin.send("GET", path)).text).toContain("Paroled");
});

test("renaming a field or a choice, and retiring either, loses no answer", async () => {
  const { choices } = await define("route", "choice", { options: ["Bus", "Bike"] });
  const [rider, cyclist] = [
    await addRecord(admin, "bus@fields.example"),
    await addRecord(admin, "bike@fields.example"),
  ];
  await answer(rider, { route: "Bus" });
  await answer(cyclist, { route: "Bike" });
  await admin.ok("PUT", "fields/route", { label: "Way to class", options: [{ ...choices[0], label: "Transit" }] });
  await admin.ok("PUT", "fields/route/retired", { retired: true });
  expect([(await answersOf(rider)).route, (await answersOf(cyclist)).route]).toEqual(["Transit", "Bike"]);
  const [row] = parse((await admin.send("GET", "candidates/export?q=bike@fields")).bytes, { bom: true, columns: true });
  expect(Object.values(row)).toContain("Bike");
  expect((await answer(rider, { route: "Transit" })).status).toBe(400);
});

test("a field cannot take the heading of another, of a grade or of a built-in column", async () => {
  for (const label of ["Email", "their CAR", "React"])
    expect((await admin.send("POST", "fields", { key: "other", label, type: "text" })).status, label).toBe(409);
});

test("two tabs keep each other's answers, and collide only on the same one", async () => {
  const id = await addRecord(admin, "tabs@fields.example");
  const was = { "fields[caseworker]": "", "fields[children]": "" };
  await answer(id, { caseworker: "First", children: "" }, { was });
  expect((await answer(id, { caseworker: "", children: 3 }, { was })).status).toBe(200);
  expect((await answer(id, { caseworker: "Second", children: "" }, { was })).status).toBe(409);
  expect(await answersOf(id)).toMatchObject({ caseworker: "First", children: 3 });
});

test("a merge keeps both records' answers and files, and erasure leaves none", async () => {
  const [kept, other] = [await addRecord(admin, "one@fields.example"), await addRecord(admin, "two@fields.example")];
  await answer(kept, { caseworker: "Stands" });
  await answer(other, { caseworker: "Yields", children: 4 });
  const pdf = await samplePdf("Proof of address");
  await admin.ok("PUT", `candidates/${other}/fields`, formOf({ "fields[proof]": new File([pdf], "proof.pdf") }));
  const path = `candidates/${kept}/merges/${other}`;
  const preview = await admin.ok("GET", path);
  expect(JSON.stringify(preview)).toContain("“Yields” gives way");
  await admin.ok("POST", path, { version: preview.version });

  const merged = await answersOf(kept);
  expect(merged).toMatchObject({ caseworker: "Stands", children: 4, proof: { name: "proof.pdf" } });
  expect((await admin.send("GET", merged.proof.url)).bytes).toEqual(Buffer.from(pdf));
  await admin.ok("DELETE", `candidates/${kept}`);
  expect(await school.sql("select from field_answers where candidate_id = any($1)", [kept, other])).toEqual([]);
  expect(await school.sql("select from files where name = 'proof.pdf'")).toEqual([]);
});

test("a staff-only file that gives way in a merge does not reach the person's download", async () => {
  const twin = await addRecord(admin, "twin@fields.example");
  for (const id of [studentId, twin])
    await admin.ok(
      "PUT",
      `candidates/${id}/fields`,
      formOf({ "fields[proof]": new File([await samplePdf(id)], "for-staff.pdf") }),
    );
  const path = `candidates/${studentId}/merges/${twin}`;
  await admin.ok("POST", path, { version: (await admin.ok("GET", path)).version });
  expect(await archive(student, "me/privacy/archive")).not.toMatch(/for-staff|Their proof/);
  expect(await archive(admin, `candidates/${studentId}/archive`)).toContain("for-staff");
});

test("under a legal hold an answer can be added to or corrected, but not taken away", async () => {
  const id = await addRecord(admin, "held@fields.example");
  await answer(id, { needs: ["Bus pass"], caseworker: "Ng" });
  await admin.ok("POST", `candidates/${id}/legal-hold`, { reason: "A dispute" });
  const statuses = [];
  for (const fields of [
    { needs: ["Bus pass", "Child care"] },
    { caseworker: "Lee" },
    { needs: ["Child care"] },
    { caseworker: null },
  ])
    statuses.push((await answer(id, fields)).status);
  expect(statuses).toEqual([200, 200, 409, 409]);
});
