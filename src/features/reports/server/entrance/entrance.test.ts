import { randomUUID } from "node:crypto";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { storeQuestion } from "~/features/assessments/server/editing";
import { ledgerOf } from "~tests/support/ledger";
import { openSchool } from "~tests/support/school";
import { sitExam } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");
const { cohort, person, event, seat, attempt } = ledgerOf(school);
const cohortId = await cohort("Spring 2019", "2019-03-01", "2019-03-08", "2019-06-01");

const QUESTIONS = ["A", "B", "C", "D", "E"].map((prompt) =>
  storeQuestion(randomUUID(), {
    kind: "choice",
    page: 1,
    prompt,
    snippet: `print(${prompt})`,
    options: ["Yes", "No"],
    key: 1,
  }),
);
const [quiz] = await school.sql("insert into assessments (title) values ('Quiz') returning id");
async function addVersion(number: number, questions: unknown[], countsCode = false): Promise<string> {
  const [{ id }] = await school.sql(
    `insert into assessment_versions (assessment_id, number, pass_mark, questions, counts_code)
     values ($1, $2, 3, $3, $4) returning id`,
    ...[quiz.id, number, JSON.stringify(questions), countsCode],
  );
  return id;
}
const reversed = await addVersion(1, QUESTIONS.toReversed());
const inOrder = await addVersion(2, QUESTIONS);
const shorter = await addVersion(3, QUESTIONS.slice(0, 4));

const CAST = [
  ["11110", "graduated", "hired"],
  ["11110", "graduated"],
  ["11100", "not_completed"],
  ["11010", "enrolled"],
  ["11000", "graduated", "hired"],
  ["10100"],
  ["10001"],
  ["10001"],
];
for (const [index, [marks, status, hired]] of CAST.entries()) {
  const id = await person(`P${index}`);
  if (index % 2) await attempt(id, inOrder, marks, "2019-01-10T12:00Z");
  else await attempt(id, reversed, [...marks].reverse().join(""), "2019-01-10T12:00Z");
  // Second tries are left out.
  await attempt(id, inOrder, "11111", "2019-02-10T12:00Z");
  if (!status) continue;
  await event(id, "admitted", "2019-02-11T12:00Z", { cohortId });
  await seat(id, cohortId, status, status === "enrolled" ? null : "2019-06-01T17:00Z", true);
  if (hired) await event(id, "hired", "2019-07-01T12:00Z");
}
await attempt(await person("Late"), shorter, "1111", "2019-03-10T12:00Z");

const JANUARY = "from=2019-01-01&to=2019-01-31";
const read = async (filters: string) => (await admin.ok("GET", `reports/entrance-test?${filters}`)).assessments;
const counts = ({ numerator, denominator }) => `${numerator}/${denominator}`;

test("pools the versions with the same questions, and works out each statistic", async () => {
  const [figures, ...others] = await read(JANUARY);
  expect(others).toEqual([]);
  // Scores have variance 11/16 and the questions 58/64 together: 5/4 × (1 − 58/44).
  expect(figures).toMatchObject({ versions: [1, 2], meanScore: 2.75, kr20: expect.closeTo(-35 / 88, 12) });
  expect(counts(figures.passed)).toBe("4/8");
  // The correlations are SciPy's pearsonr.
  expect(figures.questions.map((one) => [one.prompt, counts(one.difficulty), one.discrimination, one.concern])).toEqual(
    [
      ["A", "8/8", null, "easy"],
      ["B", "5/8", expect.closeTo(0.16151457, 7), null],
      ["C", "4/8", 0, "weak"],
      ["D", "3/8", expect.closeTo(0.46666667, 7), null],
      ["E", "2/8", expect.closeTo(-0.77459667, 7), "backward"],
    ],
  );
});

test("follows each band to admission, graduation and hire", async () => {
  const [{ bands }] = await read(JANUARY);
  expect(bands.map((band) => [band.from, band.to, ...[band.admitted, band.graduated, band.hired].map(counts)])).toEqual(
    [
      [0, 2, "1/4", "1/1", "1/1"],
      [3, 3, "2/2", "0/1", "0/0"],
      [4, 4, "2/2", "2/2", "1/2"],
      [5, 5, "0/0", "0/0", "0/0"],
    ],
  );
});

test.each([
  ["to=2019-12-31", [1, 8]],
  ["from=2019-02-01&to=2019-02-28", []],
  [`${JANUARY}&course=Cyber`, []],
  [`cohortId=${cohortId}`, [5]],
])("filter %# selects first attempts", async (filters, people) => {
  expect((await read(filters)).map(({ passed }) => passed.denominator)).toEqual(people);
});

test("exports the assessment, its questions, its bands and the note", async () => {
  const lines = parse((await admin.send("GET", `reports/entrance-test/export?${JANUARY}`)).text, {
    bom: true,
    columns: true,
  });
  expect(lines).toHaveLength(1 + 5 + 4 + 1);
  expect(lines[0]).toMatchObject({ Assessment: "Quiz", "KR-20": "-0.3977" });
  expect(lines[2]).toMatchObject({ Row: "Question 2", "Right: numerator": "5", Discrimination: "0.1615" });
  expect(lines[8]).toMatchObject({ Row: "Score 4", "Hired: percent": "50" });
  expect([lines[0]["Pass mark"], lines[2].Code, lines[8]["People in the band: percent"]]).toEqual([
    "3",
    "print(B)",
    "25",
  ]);
  expect(lines[10].Text).toContain("Only admitted people have outcomes");
});

test("handing in stores the marks, and without them the report reads the answers", async () => {
  const { id } = await sitExam(school.visitor(), "marked@example.com", 3);
  const [{ marks }] = await school.sql("select marks from attempts where id = $1", id);
  expect(marks).toEqual([...Array(3).fill(true), ...Array(21).fill(false)]);
  const stored = await read("from=2020-01-01");
  await school.sql("update attempts set marks = null where submitted_at > '2020-01-01'");
  expect(await read("from=2020-01-01")).toEqual(stored);
});

test("from the answers, a task that counts is right from 70, and a score by hand comes first", async () => {
  const given = [
    ["print(1)", 70, null],
    ["print(1)", 69, null],
    ["print(1)", 100, 0],
    [" ", 100, null],
    ["", null, 70],
  ];
  const tasks = [...given, "unanswered"].map(() => ({ id: randomUUID(), kind: "code", page: 1, prompt: "Task" }));
  const id = await attempt(await person("Coder"), await addVersion(4, tasks, true), "100010", "2018-01-10T12:00Z");
  for (const [index, [code, ...scores]] of given.entries()) {
    await school.sql(
      "insert into answers (attempt_id, question_id, answer, test_score, hand_score) values ($1, $2, $3, $4, $5)",
      ...[id, tasks[index].id, { language: "python", code }, ...scores],
    );
  }
  await school.sql("update attempts set marks = null where id = $1", id);
  const [{ questions }] = await read("to=2018-12-31");
  expect(questions.map(({ difficulty }) => difficulty.numerator)).toEqual([1, 0, 0, 0, 1, 0]);
});
