// Answers as the small stack of format 1 marked them.
import { expect, test } from "vitest";
import { queueMarkingAgain } from "~/features/assessments/server/marking-again";
import { scopeOf } from "~/platform/server/context";
import { restoreFormat1 } from "~tests/support/format-1";

const old = await restoreFormat1();
const task = {
  ...{
    id: crypto.randomUUID(),
    kind: "code",
    page: 1,
    prompt: "Add up to n.",
    languages: ["javascript"],
    starters: {},
  },
  examples: [{ input: "3", output: "6" }],
  hiddenTests: [{ input: "5000", output: "12502500" }],
};
const RECURSIVE = "const sum = (n) => (n ? n + sum(n - 1) : 0); console.log(sum(Number(readLine())));";
const TESTS = [
  { input: "3", expected: "6", output: "6", verdict: "passed" },
  { input: "5000", expected: "12502500", output: "InternalError: stack overflow", verdict: "error" },
];

async function plantAttempt(name: string, code: string, passMark: number) {
  const [{ id }] = await old.sql(
    `with assessment as (insert into assessments (title) values ($1) returning id),
      version as (insert into assessment_versions (assessment_id, number, pass_mark, counts_code, questions)
        select id, 1, $2, true, $3 from assessment returning id),
      person as (insert into candidates (email, first, last, programme_id)
        select $1 || '@old.example', 'Sam', $1, id from programmes where code = 'Cyber' returning id, programme_id),
      attempt as (insert into attempts (candidate_id, programme_id, version_id, track, submitted_at, score, passed)
        select person.id, programme_id, version.id, 'standard', now(), 0, $2 = 0 from person, version returning id)
    insert into answers (attempt_id, question_id, answer, tests, test_score) select id, $4, $5, $6, 50 from attempt
    returning attempt_id as id`,
    ...[name, passMark, JSON.stringify([task]), task.id, { language: "javascript", code }, JSON.stringify(TESTS)],
  );
  return `attempt-reviews/${id}`;
}

const turning = await plantAttempt("turning", RECURSIVE, 1);
const passing = await plantAttempt("passing", RECURSIVE, 0);
const broken = await plantAttempt("broken", "throw 1", 1);
const school = await old.open();
const admin = await school.as("admin");
await queueMarkingAgain(scopeOf(school.services));
await school.runJobs();

test("a score that was too low rises, and none goes down", async () => {
  expect(await admin.ok("GET", passing)).toMatchObject({ state: "passed", score: 1, answers: [{ score: 100 }] });
  expect(await admin.ok("GET", broken)).toMatchObject({
    state: "failed",
    wouldPassWith: null,
    answers: [{ score: 50 }],
  });
  expect(await school.sql("select from answers where mark_again")).toEqual([]);
});

test("admins are told once of a result that would turn, and it turns when they apply it", async () => {
  const told = (await school.mailTo("admin@example.com")).filter(({ subject }) => subject.includes("would now pass"));
  expect(told).toMatchObject([{ text: expect.stringContaining("1 of 1 in place of 0") }]);
  expect(await admin.ok("GET", turning)).toMatchObject({
    state: "failed",
    wouldPassWith: 1,
    answers: [{ score: 100 }],
  });
  expect(await school.mailTo("turning@old.example")).toEqual([]);
  await admin.ok("POST", `${turning}/tests`);
  await school.runJobs();
  expect(await admin.ok("GET", turning)).toMatchObject({ state: "passed", wouldPassWith: null });
  expect((await school.mailTo("turning@old.example"))[0].text).toContain("your result has changed");
});
