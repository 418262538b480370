import { expect, test } from "vitest";
import { addRecord } from "~tests/support/records";
import { cohortRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { sitExam } from "~tests/support/steps";

const school = await openSchool("demo");
const [admin, employer, university] = [
  await school.as("admin"),
  await school.as("employer"),
  await school.as("university"),
];
const [{ id: universityId }] = await school.sql("select id from organizations where kind = 'university'");
await school.sql("update candidates set erased_at = now(), email = null");

const shown = { role: "CAS", showToEmployers: true, showToUniversity: true, universityId };
const list = async (who, query: object) =>
  (await who.ok("GET", `candidates?${new URLSearchParams({ sort: "name", ...query })}`)).items;
const names = async (who, q: string) => (await list(who, { q })).map(({ first }) => first);

const SKILLED = { Carla: "C", Cedric: "C++", Chloe: "C#", Janet: ".NET", Kenneth: "Networking" };
for (const [first, skills] of Object.entries(SKILLED))
  await addRecord(admin, `${first}@skills.example.net`, { first, last: "Clark", skills, ...shown });

const PEOPLE = [
  ["Seán", "O'Brien", ["obrien", "O’Brien", "o brien", "brien sean"]],
  ["Inès", "Núñez", ["nunez", "NÚÑEZ", "Nu\u0301n\u0303ez", "úñe"]],
  ["Łukasz", "Großmann", ["lukasz", "grossmann", "GROẞ"]],
  ["Amara", "Okafor", ["Okafor, Amara", "Okafor,Amara", "  amara   oka "]],
  ["Mary Jane", "van der Berg", ["vanderberg", "Mary-Jane", "berg van"]],
  ["小明", "王", ["王小明", "小明 王", "明"]],
  ["Дмитрий", "Ёлкин", ["ДМИТ", "елкин"]],
  ["محمد", "الحسن", ["الحسن محمد"]],
  ["Nguyễn", "Đặng", ["dang nguyen"]],
] as const;
for (const [index, [first, last]] of PEOPLE.entries())
  await addRecord(admin, `p${index}_hidden+tag@people.example.edu`, { first, last, ...shown });

test.each(Object.entries(SKILLED))("only %s has the skill %s", async (first, skill) => {
  for (const who of [admin, employer])
    for (const q of [skill, skill.toLowerCase()]) expect(await names(who, q)).toEqual([first]);
});

test.each(PEOPLE)("%s %s is found as people type it", async (first, _, typed) => {
  for (const who of [admin, employer, university])
    for (const q of typed) expect(await names(who, q), q).toEqual([first]);
});

test("only admins find an address, and wildcards are plain text", async () => {
  for (const q of ["p3_hidden+tag@people.example.edu", "P3_HID", "amara .edu"]) {
    expect([await names(admin, q), await names(employer, q), await names(university, q)], q).toEqual([
      ["Amara"],
      [],
      [],
    ]);
  }
  for (const q of ["%", "_", "a%r%a%r", "am_ra", "\\", "ʼ"]) expect(await names(admin, q), q).toEqual([]);
});

test("a short word is a skill where somebody has it, and still an initial or a whole name", async () => {
  expect(await names(admin, "janet c")).toEqual(["Janet"]);
  expect(await names(admin, "F#")).toEqual([]);
  expect(await names(admin, "ok")).toEqual(["Amara"]);
  await addRecord(admin, "1@go.example", {
    first: "Diego",
    last: "Gomez",
    skills: "JavaScript, React.js, Machine Learning",
  });
  await addRecord(admin, "2@go.example", { first: "Ruby", last: "Go" });
  await addRecord(admin, "3@go.example", { first: "Tess", last: "Wu", skills: "Go, Ruby, Java" });
  for (const q of ["go", "ruby"]) expect(await names(admin, q)).toEqual(["Ruby", "Tess"]);
  expect(await names(admin, "java")).toEqual(["Tess"]);
  for (const q of ["react", "ReactJS", "learning machine", "gomez javascript"])
    expect(await names(admin, q)).toEqual(["Diego"]);
  expect(await names(university, "networking")).toEqual([]);
});

test("filters narrow the list and its export alike; cohort and grade work for partners, the others do not", async () => {
  const [carla, cedric, chloe] = (await list(admin, { q: "clark" })).map(({ id }) => id);
  const { id: cohortId } = await admin.ok("POST", "cohorts", cohortRequest("Filtered"));
  await admin.ok("POST", "candidate-actions", { action: "seat", cohortId, ids: [carla, cedric] });
  await school.sql("update enrolments set status = 'released', ended_at = now() where candidate_id = $1", cedric);
  await admin.ok("PUT", `candidates/${chloe}/grades`, { skills: [80, 80, 80, 80, 80] });
  await admin.ok("PUT", `candidates/${cedric}/grades`, { skills: [79, 80, 80, 80, 80] });
  await sitExam(school.visitor(), "carla@skills.example.net", 24);
  await sitExam(school.visitor(), "chloe@skills.example.net", 3);

  for (const [query, expected] of [
    [{ cohortId }, ["Carla"]],
    [{ minGrade: 80 }, ["Chloe"]],
    [{ examFlag: "pass" }, ["Carla"]],
    [{ examFlag: "fail" }, ["Chloe"]],
    [{ examFlag: "pending", q: "clark" }, ["Cedric", "Janet", "Kenneth"]],
    [{ role: "PT" }, ["Ruby", "Diego", "Tess"]],
    [{ role: "CAS", q: "ruby" }, []],
    [{ universityId: "none" }, ["Ruby", "Diego", "Tess"]],
    [{ universityId, q: "ama" }, ["Amara"]],
    [{ ids: `${chloe},${carla}` }, ["Carla", "Chloe"]],
  ] as const) {
    expect(
      (await list(admin, query)).map(({ first }) => first),
      JSON.stringify(query),
    ).toEqual(expected);
    const { text } = await admin.send("GET", `candidates/export?${new URLSearchParams(query)}`);
    expect(
      text
        .trim()
        .split("\n")
        .slice(1)
        .map((line) => /\p{L}+/u.exec(line)[0]),
    ).toEqual(expected);
  }
  for (const who of [employer, university]) {
    expect((await list(who, { cohortId })).map(({ id }) => id)).toEqual([carla]);
    expect((await list(who, { minGrade: 80 })).map(({ id }) => id)).toEqual([chloe]);
    expect(await list(who, { examFlag: "fail", universityId: "none", role: "PT", q: "clark" })).toHaveLength(5);
  }
  expect((await admin.send("GET", "candidates?ids=1,2")).status).toBe(400);
});
