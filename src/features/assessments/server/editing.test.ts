import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { attemptRequest } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";
import { answerChoices, assessmentAt, sitExam } from "~tests/support/steps";

const school = await openSchool("demo");
const admin = await school.as("admin");

const latest = () => assessmentAt(admin, "/bc-exam");
const { id } = await latest();
const choice = { kind: "choice", page: 1, prompt: "Which is even?", options: ["1", "2", "3", "5"], key: 2 };
const saveQuestion = (questionId: string, question: object) =>
  admin.send("PUT", `assessment-bank/${id}/questions/${questionId}`, question);
const start = (email: string, visitor = school.visitor(), changes = {}) =>
  visitor.ok("POST", "attempts", attemptRequest(email, changes));

test("each question's share counts blanks as wrong", async () => {
  const before = (await latest()).results;
  await sitExam(school.visitor(), "one@example.com", 1);
  const visitor = school.visitor();
  await visitor.ok("POST", `attempts/${(await start("blank@example.com", visitor)).id}/submit`);
  await start("unfinished@example.com");
  const gained = (await latest()).results
    .slice(0, 2)
    .map(({ asked, right }, index) => [asked - before[index].asked, right - before[index].right]);
  expect(gained).toEqual([
    [2, 1],
    [2, 0],
  ]);
});

test("a granted attempt lifts the wait once, and the earlier one stays on record", async () => {
  const email = "again@example.com";
  const first = await sitExam(school.visitor(), email, 3);
  await Promise.all([1, 2].map(() => admin.ok("POST", `attempt-reviews/${first.id}/retake`)));
  expect((await school.mailTo(email)).filter(({ subject }) => subject.endsWith("again"))).toHaveLength(1);
  await sitExam(school.visitor(), email, 4);
  expect((await school.visitor().send("POST", "attempts", attemptRequest(email))).status).toBe(409);
  expect((await admin.ok("GET", `attempt-reviews?q=${email}`)).items.map(({ score }) => score)).toEqual([4, 3]);
});

test("an attempt keeps the questions and pass mark that it started with", async () => {
  const visitor = school.visitor();
  const attempt = await start("early@example.com", visitor);
  await saveQuestion(attempt.questions[0].id, choice);
  await admin.ok("PUT", `assessment-bank/${id}`, { passMark: 24, timeLimitMinutes: 1 });
  await answerChoices(visitor, attempt, 19);
  await visitor.ok("POST", `attempts/${attempt.id}/submit`);
  expect(await admin.ok("GET", `attempt-reviews/${attempt.id}`)).toMatchObject({
    state: "passed",
    passMark: 19,
    deadline: null,
  });
  expect((await start("late@example.com")).questions[0].prompt).toBe("Which is even?");
  const { results } = await latest();
  expect([results[0].asked, results[1].asked > 0]).toEqual([0, true]);
});

test("a repeated save is one version, and an edit of a question that has since changed is refused", async () => {
  const { version, questions } = await latest();
  const statuses = [];
  for (const prompt of ["Mine", "Mine", "Theirs"])
    statuses.push((await saveQuestion(questions[1].id, { ...choice, prompt })).status);
  const added = randomUUID();
  for (const _ of [1, 2]) statuses.push((await saveQuestion(added, { ...choice, page: 9 })).status);
  const after = await latest();
  expect([statuses, after.version - version, after.questions.length, after.questions.at(-1).page]).toEqual([
    [200, 200, 409, 200, 200],
    2,
    25,
    5,
  ]);
});

test("an assessment that nobody could pass, and a task without tests, are refused", async () => {
  const { outOf, questions } = await latest();
  expect((await admin.send("PUT", `assessment-bank/${id}`, { passMark: outOf + 1 })).body.message).toContain(
    "Nobody could pass",
  );
  await admin.ok("PUT", `assessment-bank/${id}`, { passMark: outOf });
  expect((await admin.send("DELETE", `assessment-bank/${id}/questions/${questions[0].id}`)).status).toBe(409);
  const { body } = await saveQuestion(randomUUID(), { kind: "code", page: 1, prompt: "Add", languages: ["python"] });
  expect(Object.keys(body.fields)).toEqual(["examples", "hiddenTests"]);
});

test("each track of a program starts the assessment that was chosen for it", async () => {
  const paths = () =>
    Promise.all(
      ["standard", "bootcamp"].map(
        async (track) => (await start(`${randomUUID()}@example.com`, undefined, { track })).path,
      ),
    );
  expect(await paths()).toEqual(["/exam-pt1", "/bc-exam"]);
  await admin.ok("PUT", "programmes/FullStack/assessments", {
    standard: id,
    bootcamp: (await assessmentAt(admin, "/cyber-pt1")).id,
  });
  expect(await paths()).toEqual(["/bc-exam", "/cyber-pt1"]);
});
