// A sheet means what its owner sees on screen.
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { editRecord } from "~tests/support/records";
import { formOf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { workbookOf } from "~tests/support/workbooks";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

const upload = (content: string | Buffer, options = {}) => formOf({ file: new File([content], "sheet"), ...options });
const load = (content: string | Buffer, options = {}) =>
  admin.ok("POST", "candidates/import", upload(content, options));
const tab = (name: string, lines: string[], rest = {}) => ({
  name,
  rows: lines.map((line) => line.split(",")),
  ...rest,
});
const remark = (row: number, words: string) => ({ row, blocks: false, message: expect.stringContaining(words) });

test("a hidden tab is not read, and hidden rows and columns are left out and named", async () => {
  const workbook = workbookOf([
    tab("Draft", ["email,first,last,overall,phone", "ana@hidden.example,Ana,Ruel,40,"], { state: "hidden" }),
    tab(
      "Final",
      ["email,name,Grade,overall", "ana@hidden.example,Ana Ruel,50,90", "ben@hidden.example,Ben Okoro,1,2"],
      {
        hiddenRows: [3],
        hiddenColumn: 3,
      },
    ),
  ]);
  expect(await load(workbook)).toMatchObject({
    created: 1,
    errors: [remark(1, "“Grade” is left out"), remark(3, "hidden")],
  });
  expect((await school.recordOf("ana@hidden.example")).overall_grade).toBe(90);
});

test("every tab that holds people is named, and any or all can be taken", async () => {
  const workbook = workbookOf([
    tab("Day", ["email,first,last,overall", "ana@tabs.example,Ana,Ruel,90"]),
    tab("Notes", ["Kept by the office"]),
    tab("Evening", [
      "Class of 2026",
      "Surname,Given name,E-mail,overall",
      "Okoro,Ben,ben@tabs.example,71",
      "Dunn,Cy,cy@tabs.example,#REF!",
    ]),
  ]);
  expect(await load(workbook, { dryRun: "true" })).toMatchObject({
    created: 1,
    tabs: [
      { name: "Day", people: 1, read: true },
      { name: "Evening", people: 2, read: false },
    ],
    errors: [remark(1, "“Evening” also holds 2 people")],
  });
  const both = { "tabs[0]": "Day", "tabs[1]": "Evening" };
  expect((await load(workbook, both)).errors).toEqual([
    { tab: "Evening", row: 4, blocks: true, message: "Cell D4 (Overall grade) shows #REF! in place of a value." },
  ]);
  expect(await load(workbook, { ...both, skipRows: "2:4" })).toMatchObject({ created: 2 });
  expect(await school.recordOf("ben@tabs.example")).toMatchObject({ first: "Ben", last: "Okoro", overall_grade: 71 });
  const { body } = await admin.send("POST", "candidates/import", upload(workbook, { "tabs[0]": "Notes" }));
  expect(body.fields.tabs).toContain("no tab “Notes” that holds people");
});

test("a name that cannot be split for sure is shown with its split, and renames nobody who has it", async () => {
  const sheet = 'name,email\n"Rui Voss, Jr.",rui@split.example\nMary Ann Lee,mary@split.example';
  expect(await load(sheet)).toMatchObject({ created: 2, errors: [remark(3, "first name Mary Ann and last name Lee")] });
  expect((await school.recordOf("rui@split.example")).first).toBe("Rui");
  await load("email,first,last\nmary@split.example,Mary,Ann Lee");
  expect(await load(sheet)).toMatchObject({ unchanged: 2, errors: [] });
});

test("invisible marks are dropped from imported and typed values", async () => {
  await load("first,last,email,phone\nIda,Mo\u00ADss,\u2066ida@marks.example\u2069,\u202D+1 (202) 555-0143\u202C");
  const { id, last, phone } = await school.recordOf("ida@marks.example");
  expect([last, phone]).toEqual(["Moss", "+1 (202) 555-0143"]);
  await editRecord(admin, id, { phone: "\u202A+1\u00A0312\u2011555\u20110188\u202C" });
  expect((await school.recordOf("ida@marks.example")).phone).toBe("+1 312-555-0188");
  expect((await admin.ok("GET", "candidates?q=\u202Aida@marks.example\u202C")).total).toBe(1);
});

test("rows that are no person are left out and named, and a person without an address is an error", async () => {
  const gradebook = [
    "Student,ID,SIS Login ID,Final Score,Final Grade",
    ",,,Manual Posting,",
    "    Points Possible,,,(read only),(read only)",
    '"Moss, Ida",101,ida@canvas.example,88.5,B+',
    '"Student, Test",102,0f3a9c1d,0,F',
    "Average,,,44.25,",
    "Exported on 2026-05-16,,,,",
  ];
  const { errors } = await load([...gradebook, '"Okoro, Ben",103,,70,C'].join("\n"));
  expect(errors.filter(({ blocks }) => blocks)).toMatchObject([{ row: 8, message: "It has no email address." }]);
  expect(await load(gradebook.join("\n"))).toMatchObject({
    created: 1,
    errors: [remark(1, "“Final Grade” is left out"), ...[2, 3, 5, 6, 7].map((row) => remark(row, "no person"))],
  });
  expect((await school.recordOf("ida@canvas.example")).overall_grade).toBe(88.5);
});

test.each(["#REF!", "#N/A", "#¡VALOR!", "Err:502"])(
  "a name that shows %s is an error that names its cell",
  async (shown) => {
    const { blocked, errors } = await load(`email,first,last\nstudent@example.com,Ida,${shown}`);
    expect([blocked, errors]).toMatchObject([true, [{ row: 2, message: expect.stringContaining("Cell C2") }]]);
  },
);

test("a guess that the column's values contradict is not made, and our own heading is no guess", async () => {
  const sheet = "name,email,Role,Graduation date\nIda Moss,ida@guess.example,Web developer,2026-05-16";
  expect(await load(sheet)).toMatchObject({
    created: 1,
    errors: [remark(1, "“Role”"), remark(1, "“Graduation date”")],
  });
  expect(await load(sheet.replace("Role", "available"))).toMatchObject({ blocked: true });
});

test("a file that is not Unicode says how it was read, and can be read the other way", async () => {
  const filler = Array.from({ length: 3000 }, () => ",".repeat(80)).join("\n");
  const sheet = iconv.encode(`email,first,last\n${filler}\nines@mac.example,Inès,Núñez`, "macintosh");
  const wrong = await load(sheet, { dryRun: "true", encoding: "windows-1252" });
  expect(wrong.encoding).toEqual({ assumed: "windows-1252", samples: [expect.any(String), "Nœ–ez"] });
  const right = await load(sheet, { dryRun: "true", encoding: "macintosh" });
  expect(right.encoding.samples).toEqual(["Inès", "Núñez"]);
  expect((await load(sheet, { dryRun: "true" })).errors).toMatchObject([remark(1, "not Unicode")]);
  const unicode = await load("email,first,last\nines@mac.example,Inès,Núñez", {
    dryRun: "true",
    encoding: "macintosh",
  });
  expect([unicode.encoding, unicode.preview[0].values["Last name"]]).toEqual([undefined, "Núñez"]);
});

test("somebody else's address is never taken for a person's own", async () => {
  const hidden = workbookOf([
    tab("People", ["first,last,email,Contact", "Al,Bee,al@own.example,student@example.com"], { hiddenColumn: 3 }),
  ]);
  for (const sheet of [hidden, "first,last,Parent email\nAl,Bee,student@example.com"])
    expect(await load(sheet)).toMatchObject({ blocked: true, updated: 0 });
});
