import { parse } from "csv-parse/sync";
import iconv from "iconv-lite";
import { expect, test, vi } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { dayAt, openCohort } from "~tests/support/classroom";
import { cohortRequest, formOf, programmeRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { apply } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

const upload = (content: string | Buffer, options = {}) => formOf({ file: new File([content], "sheet"), ...options });
const load = (content: string | Buffer, options = {}) =>
  admin.ok("POST", "candidates/import", upload(content, options));
const exported = (query = "") => admin.send("GET", `candidates/export?${query}`);
const exportedRows = async (query: string) => parse((await exported(query)).bytes, { bom: true, columns: true });
const gradeOf = async (email: string) => (await school.recordOf(email)).overall_grade;
const countOf = async (table: string) => (await school.sql(`select count(*)::int from ${table}`))[0].count;
const causes = ({ errors }) => errors.map(({ row, message }) => `${row}: ${message}`);

test("the demo's export imports back without a change", async () => {
  const { bytes } = await exported();
  const { total } = await admin.ok("GET", "candidates");
  expect(total).toBeGreaterThan(10);
  expect(await load(bytes)).toMatchObject({ imported: true, created: 0, updated: 0, unchanged: total, errors: [] });
  expect((await exported()).text).toBe(bytes.toString());
});

test("a byte-order mark and CRLF stick to no cell", async () => {
  expect(await load("\uFEFFemail,first,last\r\nana@cs1.example,Ana,Ruel\r\n")).toMatchObject({
    created: 1,
    errors: [],
  });
  expect((await school.recordOf("ana@cs1.example")).last).toBe("Ruel");
});

test("semicolons and decimal commas give the same grade in the preview and the record", async () => {
  await load("email,first,last\nana@cs2.example,Ana,Ruel");
  const sheet = "email;overall\nana@cs2.example;87,5";
  const preview = await load(sheet, { dryRun: "true" });
  expect(preview).toMatchObject({ imported: false, updated: 1, preview: [{ values: { "Overall grade": "87.5" } }] });
  expect(await gradeOf("ana@cs2.example")).toBeNull();
  await load(sheet);
  expect(await gradeOf("ana@cs2.example")).toBe(87.5);
});

test("an export keeps accents and guards formulas, and an import undoes the guard", async () => {
  await load("email,first,last,phone,location\nines@cs4.example,Inès,Núñez,+1 202 555 0143,- free from May");
  const { bytes, text } = await exported("q=cs4.example");
  expect(bytes.subarray(0, 3).toString("hex")).toBe("efbbbf");
  expect(await exportedRows("q=cs4.example")).toMatchObject([
    { first: "Inès", last: "Núñez", phone: "'+1 202 555 0143", location: "'- free from May" },
  ]);
  await load(text.replace("ines@cs4", "twin@cs5"));
  const stored = { first: "Inès", last: "Núñez", phone: "+1 202 555 0143", location: "- free from May" };
  for (const email of ["ines@cs4.example", "twin@cs5.example"])
    expect(await school.recordOf(email)).toMatchObject(stored);
});

test("a repeated address is reported, and importing again makes no copies", async () => {
  const sheet = "email,first,last\nana@cs6.example,Ana,Ruel\nben@cs6.example,Ben,Okoro\nANA@cs6.example,Other,Name";
  const errors = [{ row: 4, blocks: false, message: expect.stringContaining("repeat of row 2") }];
  expect(await load(sheet)).toMatchObject({ imported: true, created: 2, errors });
  expect(await load(sheet)).toMatchObject({ created: 0, updated: 0, unchanged: 2, errors });
  expect(await load(sheet.replace("Okoro", "Okafor"))).toMatchObject({ created: 0, updated: 1 });
  expect((await exportedRows("q=cs6.example")).map(({ last }) => last)).toEqual(["Okafor", "Ruel"]);
});

test("rows can be left out by their numbers, and follow once they are mended", async () => {
  const sheet = "Class list\nname,email\nAna Ruel,ana@skip.example\n\nMary Smith,mary.skip.example\nBen Okoro,";
  expect(await load(sheet, { skipRows: "6" })).toMatchObject({ blocked: true, headerRow: 2, created: 0 });
  const report = await load(sheet, { skipRows: "5,6,2,4,99" });
  expect(report).toMatchObject({ imported: true, created: 1 });
  expect(causes(report)).toEqual(["5: Left out, as you asked.", "6: Left out, as you asked."]);
  const mended = `${sheet.replace("mary.skip", "mary@skip")}ben@skip.example`;
  expect(await load(mended)).toMatchObject({ created: 2, unchanged: 1 });
  const { body } = await admin.send("POST", "candidates/import", upload(sheet, { skipRows: "5-6" }));
  expect(body.fields).toEqual({ skipRows: "Give row numbers, separated by commas." });
});

test("the preview shows the name first, and labels in place of what was typed", async () => {
  const sheet = "email,course,degreeLevel,institution,name\nana@label.example,fullstack,bachelor,Harbor,Ana Ruel";
  const [{ values }] = (await load(sheet, { dryRun: "true" })).preview;
  expect(Object.values(values)).toEqual([
    "Ana",
    "Ruel",
    "ana@label.example",
    "Full-Stack Development",
    "Bachelor's",
    "Harbor",
  ]);
});

test("the same file sent twice at once adds its people once", async () => {
  const sheet = "email,first,last\nana@twice.example,Ana,Ruel";
  expect((await Promise.all([load(sheet), load(sheet)])).map(({ created }) => created).sort()).toEqual([0, 1]);
});

test("an empty cell keeps a grade, and zero is a grade", async () => {
  await load("email,first,last,overall\nana@cs7.example,Ana,Ruel,82\nben@cs7.example,Ben,Okoro,74");
  await load("email,overall\nana@cs7.example,\nben@cs7.example,0");
  expect([await gradeOf("ana@cs7.example"), await gradeOf("ben@cs7.example")]).toEqual([82, 0]);
});

test("the overall grade follows the skills, also when an export's old mean stands beside an edit", async () => {
  const [one, two] = (await load("email", { dryRun: "true" })).skills;
  await load(`email,first,last,${one},${two}\nana@skills.example,Ana,Ruel,80,90`);
  expect(await gradeOf("ana@skills.example")).toBe(85);
  await load(`email,${one},overall\nana@skills.example,70,85`);
  expect(await gradeOf("ana@skills.example")).toBe(80);
});

test("an export holds all that the filter matches, whatever the page", async () => {
  const rows = Array.from({ length: 23 }, (_, n) => `p${n}@cs9.example,Pat,Lee,${n < 12 ? "Cyber" : "FullStack"}`);
  await load(["email,first,last,course", ...rows].join("\n"));
  const found = await exportedRows("q=cs9.example&course=Cyber&pageSize=5&page=2");
  const wanted = rows.slice(0, 12).map((row) => row.split(",")[0]);
  expect(found.map(({ email }) => email).sort()).toEqual(wanted.sort());
});

test("a date imported in Tokyo is the same date in Los Angeles", async ({ onTestFinished }) => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("TZ", "Asia/Tokyo");
  await load("email,first,last,institution,educationStart\nana@tz1.example,Ana,Ruel,Harbor,2027-06-01T00:00+09:00");
  vi.stubEnv("TZ", "America/Los_Angeles");
  expect(await load((await exported("q=tz1.example")).bytes)).toMatchObject({ unchanged: 1 });
  expect(await exportedRows("q=tz1.example")).toMatchObject([{ educationStart: "2027-06-01" }]);
});

test("errors name their row and cause, and undo the thousand good rows before them", async () => {
  const good = Array.from({ length: 1200 }, (_, n) => `p${n}@undone.example,Pat,Lee,Cyber,70`);
  const bad = ["nobody,A,B,Cyber,70", "a@undone.example,A,B,Pottery,70", "b@undone.example,A,B,Cyber,101"];
  const before = [await countOf("candidates"), await countOf("grades"), await countOf("graphile_worker.jobs")];
  const report = await load(["email,first,last,course,overall", ...good, ...bad].join("\n"), { invite: "true" });
  expect(report).toMatchObject({ imported: false, blocked: true, created: 0 });
  expect(causes(report)).toEqual([
    expect.stringMatching(/^1202: .*not an email address/),
    expect.stringMatching(/^1203: There is no program “Pottery”/),
    expect.stringMatching(/^1204: .*from 0 to 100/),
  ]);
  expect([await countOf("candidates"), await countOf("grades"), await countOf("graphile_worker.jobs")]).toEqual(before);
});

const PLAIN = "first,last,email,institution,graduated,overall\nInès,Núñez,ines@saved.example,Harbor,2026-05-16,87.5\n";

const UNDERSTOOD = {
  "First name": "Inès",
  "Last name": "Núñez",
  Email: "ines@saved.example",
  "College or university": "Harbor",
  "Graduated from college": "2026-05-16",
  "Overall grade": "87.5",
};

test.for([
  ["with tabs in UTF-16", iconv.encode(PLAIN.replaceAll(",", "\t"), "utf-16le", { addBOM: true })],
  ["in Windows-1252", iconv.encode(PLAIN, "windows-1252")],
  ["in Mac Roman", iconv.encode(PLAIN.replaceAll("\n", "\r"), "macintosh")],
  ["under a title, with empty rows", `Class of 2026\n\n${PLAIN.replaceAll("\n", "\n,,,,,\n")}`],
  ["with an exponent", PLAIN.replace("87.5", "8.75E+01")],
  ["with full-width digits", PLAIN.replace("87.5", "８７．５")],
  ["with other headings", PLAIN.replace("first,last,email", "GIVEN NAME, Surname ,E-mail Address")],
  ...["5/16/2026", "16.05.2026", "16-May-26", '"May 16, 2026"', "46158"].map((date) => [
    `with the date ${date}`,
    PLAIN.replace("2026-05-16", date),
  ]),
])("a sheet saved %s reads the same", async ([, content]) => {
  const { preview, errors } = await load(content, { dryRun: "true" });
  const others = errors.filter(({ message }) => !message.startsWith("The file is not Unicode"));
  expect([others, preview.map(({ values }) => values)]).toEqual([[], [UNDERSTOOD]]);
});

test("a date that could be read two ways is refused until the order is given", async () => {
  const sheet = PLAIN.replace("2026-05-16", "05/06/2026");
  expect(causes(await load(sheet))).toEqual([expect.stringContaining("Choose the order of dates")]);
  const { preview } = await load(sheet, { dryRun: "true", dateOrder: "dayFirst" });
  expect(preview[0].values["Graduated from college"]).toBe("2026-06-05");
});

test("a workbook is read from the sheet that holds the people, with its own dates and numbers", async () => {
  const graduated = { value: new Date("2026-05-16"), type: Date, format: "dd/mm/yyyy" };
  const people = [PLAIN.split("\n")[0].split(","), ["Inès", "Núñez", "ines@saved.example", "Harbor", graduated, 87.5]];
  const workbook = await writeXlsxFile([
    { sheet: "Notes", data: [["Kept by the office"]] },
    { sheet: "People", data: [["Class of 2026"], ...people] },
  ]).toBuffer();
  expect(await load(workbook)).toMatchObject({ created: 1, errors: [], preview: [{ row: 3, values: UNDERSTOOD }] });
  expect(await load(PLAIN)).toMatchObject({ unchanged: 1 });
});

test.for([
  ["", "row of headings"],
  ['email,first\n"a@example.com,A\n', "never closed"],
  ["PK\x03\x04 and no more", "cannot be read"],
  [Buffer.from("d0cf11e0a1b11ae1", "hex"), "old or password-protected"],
])("a file that holds no table is refused with its cause (%#)", async ([content, cause]) => {
  const { status, text } = await admin.send("POST", "candidates/import", upload(content));
  expect([status, text]).toEqual([400, expect.stringContaining(cause)]);
});

test("a corrected mapping replaces the guess, and the event stream ends with the report", async () => {
  const mapping = Object.fromEntries(["email", "", "last", "first"].map((target, n) => [`mapping[${n}]`, target]));
  const form = upload("email,overall,first,last\nwei@mapped.example,3.9,Tan,Wei", mapping);
  const { headers, text } = await admin.send("POST", "candidates/import/events", form);
  expect([headers.get("content-type"), headers.get("content-encoding")]).toEqual(["text/event-stream", null]);
  expect(JSON.parse(text.match(/\{.*/g).at(-1)).report).toMatchObject({ imported: true, created: 1 });
  expect(await school.recordOf("wei@mapped.example")).toMatchObject({ first: "Wei", last: "Tan", overall_grade: null });
});

test("a past cohort arrives with its dates, outcomes, intent and consent", async () => {
  const sheet = `email,first,last,cohort,cohortStart,cohortEnd,status,leftOn,seeksWork,showToEmployers
ana@past.example,Ana,Ruel,Spring 2019,2019-03-04,2019-06-14,graduated,,yes,yes
ben@past.example,Ben,Okoro,Spring 2019,2019-03-04,2019-06-14,withdrew,2019-04-02,no,no`;
  expect(causes(await load(sheet.replace("2019-04-02", "")))).toEqual([expect.stringMatching(/^3: Give the day/)]);
  expect(await load(sheet)).toMatchObject({ created: 2, errors: [] });
  expect(await load(sheet)).toMatchObject({ unchanged: 2 });
  const cohort = { cohort: "Spring 2019", cohortStart: "2019-03-04", cohortEnd: "2019-06-14" };
  expect(await exportedRows("q=past.example")).toMatchObject([
    { ...cohort, status: "withdrawn", leftOn: "2019-04-02", seeksWork: "no", showToEmployers: "no" },
    { ...cohort, status: "graduated", leftOn: "2019-06-14", seeksWork: "yes", showToEmployers: "yes" },
  ]);
  const { id, stage } = await school.recordOf("ana@past.example");
  expect(stage).toBe("graduated");
  expect(
    await school.sql("select stage, at::date::text from stage_events where candidate_id = $1 order by id", id),
  ).toEqual([
    { stage: "enrolled", at: "2019-03-04" },
    { stage: "graduated", at: "2019-06-14" },
  ]);
});

test("a sheet fills a coming cohort no further than its capacity, and takes an applicant out of the queue", async () => {
  await admin.ok("POST", "cohorts", cohortRequest("Tiny", { capacity: 1 }));
  await apply(school, "ana@seat.example");
  const sheet = "email,first,last,cohort\nana@seat.example,,,Tiny";
  expect(causes(await load(`${sheet}\nben@seat.example,Ben,Okoro,Tiny`))).toEqual(["3: Tiny is full."]);
  expect(await load(sheet)).toMatchObject({ updated: 1 });
  const { id, stage } = await school.recordOf("ana@seat.example");
  expect(stage).toBe("enrolled");
  expect(await school.sql("select state from admission_cases where candidate_id = $1", id)).toEqual([
    { state: "admitted" },
  ]);
});

test("a past cohort grows to hold the people of a later sheet", async () => {
  const row = (name: string) => `${name}@grown.example,${name},Roy,Grown,2019-01-07,2019-03-01,graduated`;
  const header = "email,first,last,cohort,cohortStart,cohortEnd,status";
  await load([header, row("al")].join("\n"));
  await load([header, row("al"), row("bo"), row("cy")].join("\n"));
  expect((await admin.ok("GET", "cohorts?q=Grown")).items).toMatchObject([{ seatsTaken: 3, capacity: 3 }]);
});

test("a sheet never overrules a person's own no", async () => {
  const student = await school.as("student");
  for (const granted of [true, false]) await student.ok("PUT", "me/consents/employers", { granted });
  const report = await load("email,showToEmployers\nstudent@example.com,yes");
  expect(causes(report)).toEqual([expect.stringContaining("themselves said no")]);
  expect((await school.recordOf("student@example.com")).shared_with_employers).toBe(false);
});

test("nobody is mailed unless that is asked for, and then once", async () => {
  const sheet = "email,first,last\nana@invited.example,Ana,Ruel";
  await load(sheet);
  await school.runJobs();
  expect(await school.mailTo("ana@invited.example")).toEqual([]);
  for (const _ of ["first", "again"]) {
    await load(sheet, { invite: "true" });
    await school.runJobs();
    expect(await school.mailTo("ana@invited.example")).toMatchObject([
      { text: expect.stringContaining("/invitation/") },
    ]);
  }
});

test("the address of a staff member or partner makes no candidate", async () => {
  const sheet = "email,first,last\nfine@staff.example,Ana,Ruel\nAdmin@example.com,Ben,Okoro\nhr@example.com,Cy,Dunn";
  const report = await load(sheet);
  expect(causes(report)).toEqual([
    expect.stringMatching(/^3: admin@example.com is the account/),
    expect.stringMatching(/^4: hr@/),
  ]);
  for (const email of ["fine@staff.example", "admin@example.com"]) expect(await school.recordOf(email)).toBeUndefined();
});

test("a new name reaches the student's account, and the audit log once", async () => {
  const sheet = "email,last\nstudent@example.com,Married";
  const { id, user_id } = await school.recordOf("student@example.com");
  const logged = () =>
    school.sql(
      "select u.email from audit_log a join users u on u.id = a.actor_id where a.candidate_id = $1 and action = 'candidate.renamed_by_import'",
      id,
    );
  await load(sheet, { dryRun: "true" });
  expect(await logged()).toEqual([]);
  expect(await load(sheet)).toMatchObject({ updated: 1, errors: [] });
  await load(sheet);
  expect(await logged()).toEqual([{ email: "admin@example.com" }]);
  expect((await school.sql("select name from users where id = $1", user_id))[0].name).toMatch(/ Married$/);
});

test("a track is a program, somebody who dropped out has withdrawn, and a refusal names the programs", async () => {
  const sheet = [
    "Email,Name,Track,Class,Start date,End date,Status,Date left",
    "ida@drop.example,Ida Moss,Cybersecurity,Dropouts,2019-01-07,2019-03-29,Dropped out,2019-02-01",
  ].join("\n");
  expect(causes(await load(sheet.replace("Cybersecurity", "Web")))).toEqual([
    expect.stringContaining("Write one of: Full-Stack Development; Cybersecurity"),
  ]);
  expect((await load(sheet)).preview).toMatchObject([
    { values: { Program: "Cybersecurity", "Status in the cohort": "Withdrawn", "Left the cohort on": "2019-02-01" } },
  ]);
});

test("a program's code or name outranks a likeness, and a likeness of two programs names neither", async () => {
  for (const [code, name, graduateTitle] of [
    ["Cpp", "C++ Developer", "Sharp"],
    ["Sharp", "C# Developer", "Dot-Net Engineer"],
  ])
    await admin.ok("POST", "programmes", programmeRequest({ code, name, graduateTitle }));
  const tried = (course: string) =>
    load(`email,first,last,course\nana@alike.example,Ana,Ruel,${course}`, { dryRun: "true" });
  for (const course of ["c# developer", "sharp", "dotnet engineer"])
    expect((await tried(course)).preview[0].values.Program).toBe("C# Developer");
  expect(causes(await tried("C Developer"))).toEqual([expect.stringContaining("There is no program “C Developer”")]);
});

test("somebody marked as not completed has used up their admission, so a payment does not seat them again", async () => {
  const email = "ana@unfinished.example";
  const [first, next] = [await openCohort(school, admin, "Unfinished"), await openCohort(school, admin, "Next", -20)];
  await first.enrol(email);
  const sheet = `email,cohort,status,leftOn\n${email},Unfinished,not completed,${dayAt(0)}`;
  expect(await load(sheet)).toMatchObject({ updated: 1, errors: [] });
  await admin.ok("POST", "orders", {
    email,
    course: "FullStack",
    cohortId: next.id,
    amountCents: 100,
    method: "transfer",
  });
  expect(await next.roster()).toEqual([]);
});

test("a sheet gives a new cohort its campus, and never moves one that exists", async () => {
  for (const name of ["Quay", "Hill"]) await admin.ok("POST", "campuses", { name, timeZone: "UTC" });
  const send = (campus: string) => {
    const csv = `email,name,course,cohort,cohortStart,cohortEnd,Campus,status
quay@example.com,Kit Quay,FullStack,By the water,2019-01-07,2019-03-01,${campus},Did not finish`;
    return admin.ok("POST", "candidates/import", formOf({ file: new File([csv], "old.csv") }));
  };
  const stored = () =>
    school.sql(`select campus.name, status from cohorts cohort join campuses campus on campus.id = campus_id
      join enrolments on cohort_id = cohort.id where cohort.name = 'By the water'`);
  await send("quay");
  expect(JSON.stringify(await send("Hill"))).toContain("is not at that campus");
  expect(await stored()).toEqual([{ name: "Quay", status: "not_completed" }]);
});
