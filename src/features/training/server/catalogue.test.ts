import { expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { openCohort } from "~tests/support/classroom";
import { attemptRequest, cohortRequest, eventRequest, formOf, programmeRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { acceptInvitation, assessmentAt, grantAnswers, sitExam } from "~tests/support/steps";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const admin = await school.as("admin");

const importSheet = (csv: string) =>
  admin.ok("POST", "candidates/import", formOf({ file: new File([csv], "people.csv") }));

test("a new program takes people and grades, tells C from C++, and keeps grades through a renaming", async () => {
  const systems = programmeRequest({
    code: "Systems",
    name: "Systems",
    skills: ["C", "C++", "C#", "Rust", "Go"],
    extras: ["Teamwork"],
  });
  await admin.ok("POST", "programmes", systems);
  expect((await admin.ok("GET", "programmes")).items.at(-1)).toMatchObject({
    code: "Systems",
    applicationsOpen: false,
  });
  expect(
    await importSheet("first,last,email,course,C#,C,C++,Teamwork\nKen,Oda,ken@example.com,systems,30,10,20,50"),
  ).toMatchObject({ created: 1, errors: [] });
  await admin.ok("PUT", "programmes/Systems", { ...systems, skills: ["Plain C", ...systems.skills.slice(1)] });
  expect((await admin.ok("GET", "candidates?course=Systems")).items).toMatchObject([
    {
      title: "Data Analyst",
      grades: [20, 10, 20, 30, null, null],
      gradeLabels: ["Overall", "Plain C", "C++", "C#", "Rust", "Go"],
    },
  ]);
  const removal = await admin.send("PUT", "programmes/Systems", { ...systems, extras: [] });
  expect(removal.body.fields).toEqual({
    "extras[0]": "Teamwork has grades, or has had some, so it can be renamed but not removed.",
  });
});

test("a program's names must be its own", async () => {
  const fields = async (changes) =>
    Object.keys((await admin.send("POST", "programmes", programmeRequest(changes))).body.fields);
  expect(await fields({ code: "cyber" })).toEqual(["code"]);
  expect(await fields({ name: "CYBERSECURITY" })).toEqual(["name"]);
  expect(await fields({ extras: [null, "sql"] })).toEqual(["extras[1]"]);
});

async function eventsOf(cohortId: string) {
  return (await admin.ok("GET", `cohort-events?cohortId=${cohortId}`)).items;
}

test("a weekly event keeps its hour across a clock change, and is not doubled by a second click", async () => {
  const { id } = await admin.ok(
    "POST",
    "cohorts",
    cohortRequest("March", { startsOn: "2027-03-01", endsOn: "2027-03-23" }),
  );
  await Promise.all([1, 2].map(() => admin.ok("POST", `cohorts/${id}/events`, eventRequest({ weekly: true }))));
  const starts = async () => (await eventsOf(id)).map(({ start }) => start.slice(5, 16));
  expect(await starts()).toEqual(["03-02T14:00", "03-09T14:00", "03-16T13:00", "03-23T13:00"]);

  const [first, second, third] = await eventsOf(id);
  await admin.ok(
    "PUT",
    `cohort-events/${second.id}`,
    eventRequest({ date: "2027-03-10", startTime: "10:00", following: true }),
  );
  expect(await starts()).toEqual(["03-02T14:00", "03-10T15:00", "03-17T14:00", "03-24T14:00"]);
  await admin.ok("DELETE", `cohort-events/${first.id}`);
  await admin.ok("DELETE", `cohort-events/${third.id}`, { following: true });
  expect(await starts()).toEqual(["03-10T15:00"]);

  const refusal = async (changes) =>
    Object.keys((await admin.send("POST", `cohorts/${id}/events`, eventRequest(changes))).body.fields);
  expect(await refusal({ endTime: "08:00" })).toEqual(["endTime"]);
  expect(await refusal({ weekly: true, until: "2027-03-01" })).toEqual(["until"]);
  expect(await refusal({ date: "2027-03-14", startTime: "02:30", endTime: "03:00" })).toEqual(["startTime"]);
});

test("a student sees the events of their own cohort, until they withdraw", async () => {
  const cohort = await openCohort(school, admin, "With events");
  const { enrolmentId } = await cohort.enrol("listener@example.com");
  await sitExam(school.visitor(), "listener@example.com", 24);
  const student = await acceptInvitation(school, "listener@example.com");
  await admin.ok("POST", `${cohort.path}/events`, eventRequest());
  expect((await student.ok("GET", "cohort-events")).items).toMatchObject([{ title: "State and effects" }]);
  expect((await student.ok("GET", "cohort-events?from=2027-03-03T00:00:00Z")).items).toEqual([]);
  await admin.ok("POST", "enrolment-endings", { enrolmentIds: [enrolmentId], status: "withdrawn" });
  expect((await student.ok("GET", "cohort-events")).items).toEqual([]);
});

test("a mentor's words need a mentor, and go when the mentor is deleted", async () => {
  const path = `candidates/${(await school.recordOf("student@example.com")).id}/mentor`;
  const { id } = await admin.ok("POST", "mentors", { name: "Mara Voss", title: "Engineer" });
  expect((await admin.send("PUT", path, { recommendation: "Sharp." })).status).toBe(400);
  await admin.ok("PUT", path, { mentorId: id, recommendation: "Sharp." });
  expect((await admin.ok("GET", "mentors?q=voss")).items).toMatchObject([{ mentees: 1 }]);
  await admin.ok("DELETE", `mentors/${id}`);
  expect(await admin.ok("GET", path)).toEqual({ mentorId: null, recommendation: null });
});

test("the dashboard's charts count everyone, and no answer as Not answered", async () => {
  await grantAnswers(admin);
  const before = await admin.ok("GET", "reports/make-up");
  await importSheet("first,last,email,course\nNo,Answer,silent@example.com,Cyber");
  const after = await admin.ok("GET", "reports/make-up");
  const grown = (chart: string) =>
    after[chart].filter(({ count }, index) => count !== before[chart][index].count).map(({ label }) => label);
  expect(["diversity", "veteran", "gender", "role", "courses"].flatMap(grown)).toEqual([
    "Not answered",
    "Not answered",
    "Not answered",
    "In training",
    "Cybersecurity",
  ]);
  const { total } = await admin.ok("GET", "candidates");
  for (const shares of Object.values(after).filter(Array.isArray))
    expect(shares.reduce((sum, { count }) => sum + count, 0)).toBe(total);
});

test("a program takes no attempt until it has an assessment, which can be a copy of its own", async () => {
  await admin.ok("POST", "programmes", programmeRequest({ code: "UX", name: "UX Design" }));
  await admin.ok("PUT", "programmes/UX/applications", { open: true });
  const refused = await school.visitor().send("POST", "attempts", attemptRequest("ux@example.com", { course: "UX" }));
  expect(refused.body.message).toContain("no assessment");
  const original = await assessmentAt(admin, "/cyber-pt1");
  const { id } = await admin.ok("POST", "assessment-bank", { title: "UX Assessment", from: original.id });
  await admin.ok("PUT", "programmes/UX/assessments", { standard: id, bootcamp: id });

  const attempt = await school.visitor().ok("POST", "attempts", attemptRequest("ux@example.com", { course: "UX" }));
  expect([attempt.title, attempt.path, attempt.questions.length]).toEqual([
    "UX Assessment",
    "/exam-pt1",
    original.questions.length,
  ]);
});

test("a skill that is named like a field exports and imports back", async () => {
  await admin.ok(
    "POST",
    "programmes",
    programmeRequest({ code: "Geo", name: "Maps", skills: ["Location", "B", "C1", "D", "E"] }),
  );
  await importSheet("first,last,email,course,Location,Location grade\nGia,Map,gia@example.com,Geo,Ohio,71");
  const { text } = await admin.send("GET", "candidates/export?course=Geo");
  expect(text).toMatch(/Ohio.*,71,/);
  expect(await importSheet(text)).toMatchObject({ created: 0, updated: 0, errors: [] });
});

test("a workbook's percentage cells are read as they are shown", async () => {
  const row = (email: string, grade: object) => [...["Pat", "Cent", email].map((value) => ({ value })), grade];
  const rows = [
    ["first", "last", "email", "overall"].map((value) => ({ value })),
    row("pct1@example.com", { value: 0.875, format: "0.0%" }),
    row("pct2@example.com", { value: 61 }),
    row("pct3@example.com", { value: 0.9, format: '0.0" %"' }),
  ];
  await admin.ok(
    "POST",
    "candidates/import",
    formOf({ file: new File([await writeXlsxFile(rows).toBuffer()], "grades.xlsx") }),
  );
  expect((await admin.ok("GET", "candidates?q=pat cent&sort=grade")).items.map(({ grades }) => grades[0])).toEqual([
    87.5, 61, 0.9,
  ]);
});
