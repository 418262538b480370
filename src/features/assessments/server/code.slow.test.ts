import { expect, test } from "vitest";
import { SOLUTIONS } from "~/main/demo/solutions";
import { LIMITS } from "~/platform/limits";
import { attemptRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { answerChoices, assessmentAt } from "~tests/support/steps";

const school = await openSchool("demo");
const withoutBubblewrap = await openSchool("demo", { BWRAP: "/missing/bwrap" });

async function start(email: string, where = school) {
  const visitor = where.visitor();
  const attempt = await visitor.ok("POST", "attempts", attemptRequest(email, { course: "Cyber", track: "standard" }));
  const question = (number: number) => attempt.questions[number - 1];
  const path = (number: number) => `attempts/${attempt.id}/answers/${question(number).id}`;
  const admin = await where.as("admin");
  return {
    ...{ visitor, attempt, admin, path },
    solution: (number: number) => SOLUTIONS.get(question(number).prompt),
    run: (number: number, program: object) => visitor.send("POST", `${path(number)}/run`, program),
    handIn: () => visitor.ok("POST", `attempts/${attempt.id}/submit`).then(where.runJobs),
    review: () => admin.ok("GET", `attempt-reviews/${attempt.id}`),
    score: (number: number, score?: number) =>
      admin.ok("PUT", `attempt-reviews/${attempt.id}/answers/${question(number).id}/score`, { score }),
  };
}

const javascript = (code: string) => ({ language: "javascript", code });

test("Run tries the examples alone, in a language that the task takes, and saves nothing", async () => {
  const { run, solution, visitor, attempt } = await start("runner@example.com");
  expect(
    attempt.questions.filter(({ kind }) => kind === "code").map(({ number, languages }) => `${number} ${languages}`),
  ).toEqual(["8 javascript,python", "9 javascript,python", "17 python", "18 python"]);
  expect((await run(8, solution(8))).body).toMatchObject({ verdict: "passed", tests: [{}, {}, {}] });
  expect((await run(8, javascript("console.log(parseInt(readLine()))"))).body).toMatchObject({
    verdict: "failed",
    output: "NaN\n",
  });
  expect([(await run(17, javascript("1"))).status, (await run(1, javascript("1"))).status]).toEqual([400, 400]);
  expect((await visitor.ok("GET", `attempts/${attempt.id}`)).questions.filter(({ answer }) => answer)).toEqual([]);
});

test("a loop, a memory hog and a flood each get their verdict, and other requests are served meanwhile", async () => {
  const { run, solution, visitor, path } = await start("looper@example.com");
  const programs = [
    "while (true) {}",
    "for (const all = []; ; ) all.push(Array(1e5).fill(1))",
    "for (;;) console.log('debug')",
  ];
  let settled = false;
  const running = Promise.all(programs.map((code) => run(8, javascript(code)))).finally(() => {
    settled = true;
  });
  for (let save = 0; save < 20; save++) await visitor.ok("PUT", path(9), javascript(`// ${save}`));
  expect(settled).toBe(false);
  const results = (await running).map(({ body }) => body);
  expect(results.map(({ verdict }) => verdict)).toEqual(["time_limit", "memory_limit", "output_limit"]);
  expect(results[2].output).toMatch(/^debug\n[\s\S]*cut off/);
  expect((await run(8, solution(8))).body.verdict).toBe("passed");
});

test("code of exactly the limit is kept to the letter, and one byte more is refused", async () => {
  const { visitor, attempt, path } = await start("long@example.com");
  const code = `\t é\r\n${" ".repeat(LIMITS.codeBytes - 6)}`;
  await visitor.ok("PUT", path(8), javascript(code));
  expect((await visitor.send("PUT", path(8), javascript(`${code} `))).body.message).toContain("64 KB");
  expect((await visitor.ok("GET", `attempts/${attempt.id}`)).questions[7].answer).toEqual(javascript(code));
});

test("hidden tests run after submission, as evidence that leaves the result alone", async () => {
  const { visitor, attempt, path, solution, handIn, review, run } = await start("evidence@example.com");
  await answerChoices(visitor, attempt, 10);
  await visitor.ok("PUT", path(8), solution(8));
  await visitor.ok("PUT", path(9), javascript("console.log(readLine() === '8' ? 8 : '\\0')"));
  await handIn();
  const { state, score, answers } = await review();
  expect([state, score, ...[8, 9, 17].map((number) => answers[number - 1].score)]).toEqual(["failed", 10, 100, 13, 0]);
  expect((await run(8, solution(8))).status).toBe(409);
});

test("where tasks count, one that could not be run holds the result until it is scored by hand", async () => {
  const boss = await withoutBubblewrap.as("admin");
  expect((await boss.ok("GET", "assessment-bank")).runnable).toEqual(["javascript"]);
  await boss.ok("PUT", `assessment-bank/${(await assessmentAt(boss, "/cyber-pt1")).id}`, {
    passMark: 12,
    countsCode: true,
  });
  const email = "counted@example.com";
  const { visitor, attempt, path, solution, run, handIn, review, score } = await start(email, withoutBubblewrap);
  const results = async () =>
    (await withoutBubblewrap.mailTo(email)).slice(0, -1).map(({ text }) => /\d+ of \d+/.exec(text)[0]);
  await answerChoices(visitor, attempt, 10);
  for (const number of [8, 18]) await visitor.ok("PUT", path(number), solution(number));
  expect((await run(18, solution(18))).body.verdict).toBe("not_run");
  await handIn();
  expect([(await review()).state, (await review()).answers[17].answer, await results()]).toEqual([
    "scoring",
    solution(18),
    [],
  ]);
  expect((await visitor.send("POST", "attempts", attemptRequest(email, { course: "Cyber" }))).status).toBe(409);

  for (const given of [69, 60, 70, 90]) await score(18, given);
  expect([(await review()).state, await results()]).toEqual(["passed", ["12 of 18", "11 of 18"]]);
  expect((await withoutBubblewrap.mailTo(email))[0].text).toContain("your result has changed");
  expect((await withoutBubblewrap.mailTo(email))[0].text).toContain("with a score of 70 or more");
  expect((await boss.ok("GET", `admission-cases?q=${email}`)).items).toMatchObject([{ score: 12, outOf: 18 }]);
});

test("a profile leaves out a task in which only the starter's spacing was changed", async () => {
  const { visitor, attempt, admin, path, solution, handIn } = await start("tabber@example.com");
  await visitor.ok("PUT", path(8), solution(8));
  await visitor.ok("PUT", path(9), javascript(`  ${attempt.questions[8].starters.javascript}`));
  await handIn();
  const { id } = await school.recordOf("tabber@example.com");
  expect((await admin.ok("GET", `candidates/${id}`)).assessedCode).toMatchObject([{ code: solution(8).code }]);
});
