import { randomUUID } from "node:crypto";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { RATINGS } from "~/features/interviews/labels";
import { ledgerOf } from "~tests/support/ledger";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo");
const admin = await school.as("admin");
const { sql } = school;
const { cohort, person, event, seat, attempt } = ledgerOf(school);
const cohortId = await cohort("Spring 2019", "2019-03-01", "2019-03-08", "2019-06-01");
const emptyCohortId = await cohort("Nobody", "2019-03-01", "2019-03-08", "2019-06-01");
const [employer] = await sql("select id, organization_id from users where email = 'employer@example.com'");
const [version] = await sql("select id from assessment_versions limit 1");
const [measure] = await sql(
  `update measures set label = 'SQL basics'
   where position = 1 and programme_id = (select id from programmes where code = 'FullStack') returning id`,
);

async function student(name: string, skills: string[], status = "graduated") {
  const id = await person(name);
  await sql("update candidates set skills = $2 where id = $1", id, skills);
  await seat(id, cohortId, status, "2019-06-01T17:00Z", true);
  await event(id, "enrolled", "2019-03-01T12:00Z", { cohortId });
  return id;
}
const ana = await student("Ana", ["ReactJS", "React Native", "SQL"]);
const ben = await student("Ben", ["C", "Machine shop"]);
const cy = await student("Cy", ["C++", "Machine learning"]);
const di = await student("Di", []);
await student("Left", ["React", "C#"], "withdrawn");
for (const [id, value] of [
  [ana, 80],
  [ben, 60],
  [cy, null],
])
  await sql("insert into grades (candidate_id, measure_id, value) values ($1, $2, $3)", id, measure.id, value);
for (const [id, score] of [
  [di, 100],
  [di, 100],
  [cy, 50],
]) {
  await sql(
    "insert into answers (attempt_id, question_id, answer, test_score) values ($1, $2, $3, $4)",
    ...[await attempt(id, version.id, "1", "2019-01-10"), randomUUID(), { language: "python", code: "pass" }, score],
  );
}

for (const [position, openings, skills] of [
  ["Full-Stack", 2, ["React", "react.js", "SQL", "C#"]],
  ["Full-Stack", 3, ["React", "Python", "Machine learning"]],
  ["Full-Stack", 1, ["React.JS", "C#"]],
  ["Full-Stack", 1, []],
  ["Cybersecurity", 9, ["React"]],
]) {
  await sql(
    `insert into requirements (organization_id, position, openings, skills, location, timeline, created_at)
     values ($1, $2, $3, $4, 'Remote', 'Immediately', '2019-06-10T12:00Z')`,
    ...[employer.organization_id, position, openings, skills],
  );
}

async function rate(candidateId: string, values: number[], at = "2019-06-20T12:00Z") {
  const [{ id }] = await sql(
    `insert into interviews (candidate_id, organization_id, interviewer_id, role, status, weekdays, start_hour, end_hour,
       duration_minutes, time_zone, last_slot_at)
     values ($1, $2, $3, 'Developer', 'completed', '{1}', 9, 17, 60, 'UTC', $4) returning id`,
    ...[candidateId, employer.organization_id, employer.id, at],
  );
  const ratings = Object.fromEntries(Object.keys(RATINGS).map((name, index) => [name, values[index]]));
  await sql(
    "insert into feedback (interview_id, author_id, ratings, decision, submitted_at) values ($1, $2, $3, 'Pending', $4)",
    ...[id, employer.id, ratings, at],
  );
  await event(candidateId, "interviewed", at, { causeId: id });
}
await rate(ana, [5, 2, 3, 4, 3]);
await rate(ben, [5, 2, 3, 4, 3]);
await rate(cy, [5, 0, 2, 5, 4]);
await rate(di, [0, 0, 0, 0, 0], "2019-07-20T12:00Z");
// Her interview stays with the programme that she was in.
await sql("update candidates set programme_id = (select id from programmes where code = 'Cyber') where id = $1", ana);

const JUNE = "from=2019-06-01&to=2019-06-30";
const read = async (filters: string) => (await admin.ok("GET", `reports/skill-gaps?${filters}`)).programmes;

test("sets each skill that is asked for against the cohort, the widest gap first", async () => {
  const [{ skills, students, requirements }] = await read(`${JUNE}&cohortId=${cohortId}`);
  expect([students, requirements]).toEqual([4, 4]);
  expect(
    skills.map((one) => [
      one.skill,
      one.asked.numerator,
      one.openings,
      one.have.numerator,
      one.earned.numerator,
      one.gap,
    ]),
  ).toEqual([
    ["React", 3, 6, 1, 0, 9 / 16],
    ["C#", 2, 3, 0, 0, 8 / 16],
    ["Machine learning", 1, 3, 1, 0, 3 / 16],
    ["Python", 1, 3, 1, 1, 3 / 16],
    ["SQL", 1, 2, 2, 2, 2 / 16],
  ]);
});

test("ranks each programme's ratings, the weakest first", async () => {
  const [fullStack, cyber] = await read(JUNE);
  expect(fullStack.ratings.map(({ rating, mean, low }) => [rating, mean, low.numerator, low.denominator])).toEqual([
    ["technicalDepth", 4 / 3, 3, 3],
    ["technicalBreadth", 8 / 3, 1, 3],
    ["fundamentalConcepts", 10 / 3, 0, 3],
    ["problemSolvingSkills", 13 / 3, 0, 3],
    ["communicationSkills", 5, 0, 3],
  ]);
  expect(cyber).toMatchObject({ requirements: 1, skills: [{ skill: "React", openings: 9 }], ratings: [] });
});

test("without students there is no gap, and without employers nothing", async () => {
  const [{ skills, ratings }] = await read(`${JUNE}&cohortId=${emptyCohortId}`);
  expect([skills[0].skill, skills[0].have.rate, skills[0].gap, ratings]).toEqual(["React", null, null, []]);
  expect(await read("to=2018-12-31&course=Cyber")).toMatchObject([{ requirements: 0, skills: [], ratings: [] }]);
});

test("exports skills and ratings", async () => {
  const lines = parse((await admin.send("GET", `reports/skill-gaps/export?${JUNE}&cohortId=${cohortId}`)).text, {
    bom: true,
  });
  expect(lines[1].slice(1, 13)).toEqual(["React", "3", "4", "75", "6", "1", "4", "25", "0", "4", "0", "0.5625"]);
  expect(lines[6].slice(13)).toEqual(["Technical depth", "4", "1.3333", "3", "3", "100"]);
});
